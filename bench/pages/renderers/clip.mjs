// Mote's camera has no far plane, and a near plane in scale with the target's distance.
// The peers get the same, as closely as they allow.
export function clipPlanes({ eye, target }) {
  const distance = Math.hypot(...eye.map((value, axis) => value - target[axis]));
  return { near: distance * 1e-3, far: distance * 1e3 };
}
