import assert from 'node:assert/strict';
import test from 'node:test';
import { cubePly } from '../support/scenes.mjs';
import { workspace } from './mote.mjs';

const SH_C0 = 0.28209479177387814;

/** One opaque splat that fills the view. */
function wallPly(color) {
  const [header] = cubePly({ side: 1 }).toString('latin1').split('end_header\n');
  const row = [0, 0, 0, ...color.map((c) => (c - 0.5) / SH_C0), 20, 4, 4, 4, 1, 0, 0, 0];
  return Buffer.concat([
    Buffer.from(`${header}end_header\n`),
    Buffer.from(new Float32Array(row).buffer),
  ]);
}

test('--hdr eases a bright colour where bytes clip it, and --exposure scales the light', (t) => {
  const mote = workspace(t, { 'wall.ply': wallPly([2, 1, -1]) });
  // Light of 4.954, 1 and 0. At exposure 1 it is divided by its peak and moved 86% towards white.
  for (const [words, expected] of [
    ['', [255, 255, 0]],
    ['--hdr', [255, 242, 239]],
    ['--exposure 0.1', [187, 89, 0]],
  ]) {
    const { data } = mote.render(`wall.ply --size 9x9 --eye 0,0,8 --target 0,0,0 ${words}`);
    const middle = [...data.subarray(4 * 40, 4 * 40 + 3)];
    assert.ok(
      middle.every((value, c) => Math.abs(value - expected[c]) <= 2),
      `${words}: ${middle}`,
    );
  }
  mote.fail('render wall.ply --exposure 0 -o out.png', 2, /--exposure/);
});
