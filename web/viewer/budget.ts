// How many splats a device is given, when the page does not say.

const DESKTOP = 3_000_000;

/** A desktop builds no tree for a flat file that is no larger than its pool would be. */
export const mostFlatOfDevice = () =>
  budgetOfDevice() === DESKTOP ? 10_000_000 : budgetOfDevice();

export function budgetOfDevice(): number {
  const {
    userAgent,
    maxTouchPoints,
    deviceMemory = 8,
  } = navigator as Navigator & { deviceMemory?: number };
  if (/Quest|Pico|VR/.test(userAgent)) return 750_000;
  const isIpad = userAgent.includes('Mac') && maxTouchPoints > 1;
  if (isIpad || /Mobi|Android/.test(userAgent)) return 1_000_000;
  return deviceMemory < 8 ? 1_500_000 : DESKTOP;
}
