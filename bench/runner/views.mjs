// Where the benchmarks look from.
import path from 'node:path';
import { dataFolder } from '../../tests/support/paths.mjs';

export const look = (eye, target) => ({ eye, target, up: [0, -1, 0], fov: 50 });

export const TOWN_CHUNKS = Array.from({ length: 10 }, (_, i) =>
  path.join(dataFolder, `town/5_${i}/meta.json`),
);

export const TOWN_LOOKS = {
  whole: look([0, -300, -500], [0, 0, 0]),
  above: look([150, -90, 120], [150, 0, 240]),
  street: look([150, -18, 200], [150, -8, 300]),
};

export const VALLEY_LOOKS = {
  above: look([1.07, -4.5, -14.2], [0, 0.1, -1.5]),
  inside: look([0.5, -0.9, -5], [0, -0.5, 0]),
};
