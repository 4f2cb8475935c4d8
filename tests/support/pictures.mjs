// Measures of pictures, which are pngjs images.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';

export const decodePng = (bytes) => PNG.sync.read(bytes);

/** In decibels, over all pixels and the three colour channels. */
export function psnr(a, b) {
  if (a.width !== b.width || a.height !== b.height) throw new Error('the sizes differ');
  let squares = 0;
  for (let i = 0; i < a.data.length; i++) {
    if (i % 4 < 3) squares += (a.data[i] - b.data[i]) ** 2;
  }
  return 10 * Math.log10((255 ** 2 * 3 * a.width * a.height) / squares);
}

export function countColours({ data }) {
  const colours = new Set();
  for (let i = 0; i < data.length; i += 4) colours.add(data.readUInt32LE(i));
  return colours.size;
}

/** The number of pixels that are not black, and their centre. */
export function litArea({ data, width }) {
  const sum = { pixels: 0, x: 0, y: 0 };
  for (let i = 0; i < data.length / 4; i++) {
    if (Math.max(...data.subarray(4 * i, 4 * i + 3)) < 32) continue;
    sum.pixels++;
    sum.x += i % width;
    sum.y += Math.floor(i / width);
  }
  return { pixels: sum.pixels, x: sum.x / sum.pixels, y: sum.y / sum.pixels };
}

export function assertAlike(actual, expected, least = 50) {
  const decibels = psnr(actual, expected);
  assert.ok(decibels >= least, `the pictures are ${decibels.toFixed(1)} dB apart`);
}
