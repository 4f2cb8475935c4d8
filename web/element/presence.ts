// Follows whether an element can be seen, and its size in device pixels.
import type { Viewport } from '../viewer/engine.js';

/** Beyond these, browsers give a smaller drawing buffer than is asked for. */
const LONGEST_SIDE = 8192;
const MOST_PIXELS = 2 ** 24;

export class Presence {
  isVisible = false;
  /** It has been within a screen or so of showing. */
  hasBeenNear = false;
  #exact?: ResizeObserverSize;

  constructor(
    readonly element: HTMLElement,
    signal: AbortSignal,
    onChange: () => void,
  ) {
    const visible = new IntersectionObserver((entries) => {
      this.isVisible = entries.at(-1)!.isIntersecting;
      onChange();
    });
    const near = new IntersectionObserver(
      (entries) => {
        this.hasBeenNear ||= entries.some((entry) => entry.isIntersecting);
        onChange();
      },
      { rootMargin: '50%' },
    );
    const size = new ResizeObserver(([entry]) => {
      this.#exact = (entry.devicePixelContentBoxSize as ResizeObserverSize[] | undefined)?.[0];
      onChange();
    });
    visible.observe(element);
    near.observe(element);
    try {
      size.observe(element, { box: 'device-pixel-content-box' });
    } catch {
      size.observe(element);
    }
    document.addEventListener('visibilitychange', onChange, { signal });
    window.addEventListener('resize', onChange, { signal }); // a zoom, where sizes are not exact
    signal.addEventListener('abort', () => {
      for (const observer of [visible, near, size]) observer.disconnect();
    });
  }

  // The exact size knows how the box was snapped to pixels. Safari has none, it lags a frame, and
  // under device emulation it is in CSS pixels, so it is taken only where it agrees with the estimate.
  get viewport(): Viewport {
    const toPixels = (css: number, exact = 0) =>
      Math.abs(exact - css * devicePixelRatio) <= devicePixelRatio ? exact : css * devicePixelRatio;
    const { clientWidth, clientHeight } = this.element;
    const width = toPixels(clientWidth, this.#exact?.inlineSize);
    const height = toPixels(clientHeight, this.#exact?.blockSize);
    const fit = Math.min(
      1,
      LONGEST_SIDE / Math.max(width, height),
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
    return {
      width: Math.max(1, Math.round(width * fit)),
      height: Math.max(1, Math.round(height * fit)),
      pixelRatio: devicePixelRatio * fit,
    };
  }
}
