// Pictures are what keep a fast and wrong renderer from winning.
import fs from 'node:fs';
import { PNG } from 'pngjs';

// From RGBA rows that start at the bottom, as OpenGL reads them.
export function pictureFromGl(pixels, width, height) {
  const picture = new PNG({ width, height });
  const stride = width * 4;
  for (let row = 0; row < height; row++) {
    pixels.copy(picture.data, (height - 1 - row) * stride, row * stride, (row + 1) * stride);
  }
  return picture;
}

export function savePicture(picture, file) {
  fs.writeFileSync(file, PNG.sync.write(picture));
}

export function isBlank({ data }) {
  return data.every((value, index) => value === data[index % 4]);
}

// In decibels, over red, green and blue. Equal pictures give 99, as JSON has no infinity.
export function psnr(a, b) {
  let squares = 0;
  for (let index = 0; index < a.data.length; index++) {
    if (index % 4 !== 3) squares += (a.data[index] - b.data[index]) ** 2;
  }
  return Math.min(99, 10 * Math.log10((255 ** 2 * a.width * a.height * 3) / squares));
}
