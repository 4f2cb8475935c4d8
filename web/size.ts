// Follows an element's size in device pixels, through resizes, zooms and moves between screens.

export function watchPixelSize(
  element: Element,
  onSize: (width: number, height: number) => void,
): void {
  const observer = new ResizeObserver(([entry]) => {
    const { width, height } = entry.contentRect;
    // The exact size knows how the box was snapped to pixels. Safari has none, and under device
    // emulation it is in CSS pixels, so it is taken only where it agrees with the estimate.
    const exact = (entry.devicePixelContentBoxSize as ResizeObserverSize[] | undefined)?.[0];
    onSize(toPixels(width, exact?.inlineSize), toPixels(height, exact?.blockSize));
  });
  try {
    observer.observe(element, { box: 'device-pixel-content-box' });
  } catch {
    observer.observe(element);
  }
}

function toPixels(cssPixels: number, exact: number | undefined): number {
  const estimate = Math.round(cssPixels * devicePixelRatio);
  return Math.max(1, exact !== undefined && Math.abs(exact - estimate) <= 1 ? exact : estimate);
}
