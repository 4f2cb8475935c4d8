// How many splats a device is given, when the page does not say.

export function budgetOfDevice(): number {
  const {
    userAgent,
    maxTouchPoints,
    deviceMemory = 8,
  } = navigator as Navigator & { deviceMemory?: number };
  if (/Quest|Pico|VR/.test(userAgent)) return 750_000;
  const isIpad = userAgent.includes('Mac') && maxTouchPoints > 1;
  if (isIpad || /Mobi|Android/.test(userAgent)) return 1_000_000;
  return deviceMemory < 8 ? 1_500_000 : 3_000_000;
}
