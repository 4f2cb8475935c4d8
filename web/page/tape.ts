// The measuring tool: two clicks, and the distance between what they hit.
import type { Vector } from '../mote.js';
import { find, showFailure, toggle, viewer } from './dom.js';

const CLICK_PIXELS = 4;

const text = find('#tape-text');
const line = find<SVGElement>('#tape line');
const dots = document.querySelectorAll<SVGElement>('#tape circle');
let points: Vector[] = [];

function place(shape: SVGElement, attributes: Record<string, number> | null): void {
  shape.style.visibility = attributes ? 'visible' : '';
  for (const [name, value] of Object.entries(attributes ?? {}))
    shape.setAttribute(name, String(value));
}

function draw(): void {
  const [a, b] = [0, 1].map((i) => (points[i] ? viewer.project(points[i]) : null));
  place(dots[0], a && { cx: a.x, cy: a.y });
  place(dots[1], b && { cx: b.x, cy: b.y });
  place(line, a && b && { x1: a.x, y1: a.y, x2: b.x, y2: b.y });
}

function setPoints(list: Vector[]): void {
  const [a, b] = (points = list);
  text.textContent = b
    ? `Distance: ${Number(Math.hypot(...a.map((value, i) => value - b[i])).toPrecision(4))}`
    : `Pick the ${a ? 'second' : 'first'} point to measure`;
  draw();
}

export function watchTape(): void {
  const button = find('#measure');
  button.onclick = () => {
    text.hidden = !toggle(button);
    setPoints([]);
  };
  document.addEventListener(
    'keydown',
    ({ key }) => key === 'Escape' && !text.hidden && button.click(),
  );
  viewer.addEventListener('load', () => setPoints([]));
  viewer.addEventListener('camerachange', draw);
  window.addEventListener('resize', () => void viewer.settled().then(draw, () => {}));

  let pressed = { x: 0, y: 0 };
  viewer.addEventListener('pointerdown', ({ x, y }) => (pressed = { x, y }));
  viewer.addEventListener('pointerup', ({ x, y, button: which }) => {
    if (text.hidden || which !== 0 || Math.hypot(x - pressed.x, y - pressed.y) > CLICK_PIXELS)
      return;
    viewer.pick(x, y).then((hit) => {
      if (hit && !text.hidden) setPoints([...(points.length < 2 ? points : []), hit.point]);
    }, showFailure);
  });
}
