// Slotted elements that follow points of the scene.
import type { Engine } from '../viewer/engine.js';
import { POINT, read } from './attributes.js';

/** One that is out of view is hidden, so that the focus cannot land on it. */
export function placeHotspots(slot: HTMLSlotElement, stage: HTMLElement, engine?: Engine): void {
  const hotspots = slot.assignedElements() as HTMLElement[];
  if (hotspots.length === 0) return;
  const { clientWidth, clientHeight } = stage;
  for (const hotspot of hotspots) {
    const position = read(hotspot, 'data-position', POINT);
    const { x, y, depth } = (position && engine?.project(position)) ?? { x: 0, y: 0, depth: 0 };
    const isInView = depth > 0 && x >= 0 && x <= clientWidth && y >= 0 && y <= clientHeight;
    hotspot.style.visibility = isInView ? 'visible' : 'hidden';
    if (isInView) hotspot.style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
  }
}
