// Each step is enough to make every renderer sort again, and the whole swing is small enough that
// all frames cost about the same.
const DEGREES_PER_STEP = 0.5;
const STEPS_PER_SWING = 8;

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

// Turns the eye about the axis through the target along `up`, which must have unit length.
function orbit(look, degrees) {
  const { eye, target, up } = look;
  const angle = (degrees * Math.PI) / 180;
  const offset = eye.map((value, i) => value - target[i]);
  const sideways = cross(up, offset);
  const pivot = up.map((value, i) => target[i] + value * dot(up, offset));
  const turned = pivot.map(
    (value, i) => value + (eye[i] - value) * Math.cos(angle) + sideways[i] * Math.sin(angle),
  );
  return { ...look, eye: turned };
}

// Cameras that start at `look` and swing to and fro.
export function cameraPath(look, count) {
  return Array.from({ length: count }, (_, index) => {
    const step = STEPS_PER_SWING - Math.abs((index % (2 * STEPS_PER_SWING)) - STEPS_PER_SWING);
    return orbit(look, step * DEGREES_PER_STEP);
  });
}
