// The elements that go inside <mote-viewer>. They hold attributes, and the viewer reads them.
import type { Matrix, Vector } from '../api/handle.js';
import {
  adoptProperties,
  BaseElement,
  type Complain,
  define,
  FACTORS,
  mirror,
  type Mirrors,
  POINT,
  read,
  TEXT,
  VIEW_MIRRORS,
} from './attributes.js';

const SPLATS_MIRRORS: Mirrors = {
  src: [TEXT, ''],
  position: [POINT, null],
  rotation: [POINT, null],
  scale: [FACTORS, null],
};

/** A file in the scene. It is scaled, then turned by degrees about x, y and z, then moved. */
export class MoteSplats extends BaseElement {
  declare src: string;
  declare position: Vector | null;
  declare rotation: Vector | null;
  declare scale: Vector | null;

  connectedCallback(): void {
    adoptProperties(this, SPLATS_MIRRORS);
  }
}

export function placementOf(element: Element, complain: Complain): Matrix {
  const [x, y, z] = read(element, 'rotation', POINT, complain) ?? [0, 0, 0];
  const matrix = new DOMMatrix()
    .translate(...(read(element, 'position', POINT, complain) ?? [0, 0, 0]))
    .rotate(x, y, z)
    .scale(...(read(element, 'scale', FACTORS, complain) ?? [1, 1, 1]));
  return matrix.toFloat64Array();
}

const STOP_MIRRORS: Mirrors = { ...VIEW_MIRRORS, label: [TEXT, ''] };

/** A saved view: a stop of the guided tour. */
export class MoteStop extends BaseElement {
  declare eye: Vector | null;
  declare target: Vector | null;
  declare up: Vector | null;
  declare fov: number | null;
  declare label: string;

  connectedCallback(): void {
    adoptProperties(this, STOP_MIRRORS);
  }
}

mirror(MoteSplats.prototype, SPLATS_MIRRORS);
mirror(MoteStop.prototype, STOP_MIRRORS);
define('mote-splats', MoteSplats);
define('mote-stop', MoteStop);

declare global {
  interface HTMLElementTagNameMap {
    'mote-splats': MoteSplats;
    'mote-stop': MoteStop;
  }
}
