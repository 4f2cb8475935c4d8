// Turns mouse, wheel and touch events into moves of the camera.

/** Drags are in heights of the view, with y down. */
export interface Moves {
  orbit(dx: number, dy: number): void;
  pan(dx: number, dy: number): void;
  zoom(factor: number): void;
}

const LEFT_BUTTON = 1;
const ZOOM_PER_PIXEL = 0.0015;
/** A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps. */
const ZOOM_PER_PINCH_PIXEL = 0.01;
/** By WheelEvent.deltaMode: pixels, lines, pages. */
const PIXELS_PER_STEP = [1, 32, 400];

export function watchGestures(element: HTMLElement, moves: Moves): void {
  const pressed = new Map<number, PointerEvent>();

  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(type, (event) => pressed.delete(event.pointerId));
  }
  element.addEventListener('pointermove', (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.set(event.pointerId, event);
    const dx = (event.clientX - last.clientX) / element.clientHeight;
    const dy = (event.clientY - last.clientY) / element.clientHeight;
    const other = [...pressed.values()].find((pointer) => pointer !== event);
    if (other) {
      moves.pan(dx / pressed.size, dy / pressed.size);
      moves.zoom(gap(last, other) / gap(event, other));
    } else if (event.buttons === LEFT_BUTTON && !event.shiftKey) {
      moves.orbit(dx, dy);
    } else {
      moves.pan(dx, dy);
    }
  });

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * PIXELS_PER_STEP[event.deltaMode];
    moves.zoom(Math.exp(pixels * (event.ctrlKey ? ZOOM_PER_PINCH_PIXEL : ZOOM_PER_PIXEL)));
  };
  element.addEventListener('wheel', onWheel, { passive: false });
  element.addEventListener('contextmenu', (event) => event.preventDefault());
}

function gap(a: PointerEvent, b: PointerEvent): number {
  return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
}
