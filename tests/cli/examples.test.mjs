// Runs each program of examples/, and looks at its pictures.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import test from 'node:test';
import { root } from '../support/paths.mjs';
import { litArea } from '../support/pictures.mjs';
import { workspace } from './mote.mjs';

const [WIDTH, HEIGHT] = [320, 240];

/** A ball of radius 1 as a .splat file: red towards +z, and green behind. */
function ball() {
  const count = 2000;
  const bytes = Buffer.alloc(32 * count);
  for (let i = 0; i < count; i++) {
    const y = (2 * i + 1) / count - 1;
    const [x, z] = [Math.cos, Math.sin].map((f) => f(2.39996 * i) * Math.sqrt(1 - y * y));
    [x, y, z, 0.05, 0.05, 0.05].forEach((value, k) => bytes.writeFloatLE(value, 32 * i + 4 * k));
    bytes.set([z > 0 ? 255 : 0, z > 0 ? 0 : 255, 0, 255, 255, 128, 128, 128], 32 * i + 24);
  }
  return bytes;
}

const spawn = (name, words) => spawnSync(join(root, 'build/native/examples', name), words);

function run(t, name) {
  const file = workspace(t, { 'ball.splat': ball() }).path('ball.splat');
  const { status, stdout, stderr } = spawn(name, name === 'generator' ? [] : [file]);
  assert.equal(status, 0, String(stderr));
  const header = `P6\n${WIDTH} ${HEIGHT}\n255\n`;
  const frames = [];
  for (let at = 0; at < stdout.length;) {
    assert.equal(stdout.toString('latin1', at, (at += header.length)), header);
    const data = Buffer.alloc(4 * WIDTH * HEIGHT);
    for (let i = 0; i < WIDTH * HEIGHT; i++) stdout.copy(data, 4 * i, at, (at += 3));
    frames.push({ data, width: WIDTH });
  }
  return frames;
}

/** The pixel at an offset from the middle, with y up. */
function pixel({ data }, x, y) {
  const at = 4 * ((HEIGHT / 2 - y) * WIDTH + WIDTH / 2 + x);
  return [...data.subarray(at, at + 3)];
}

function assertColour(picture, x, y, expected) {
  const actual = pixel(picture, x, y);
  const isNear = actual.every((value, i) => Math.abs(value - expected[i]) < 25);
  assert.ok(isNear, `${actual} at ${x}, ${y} is not ${expected}`);
}

const [BLACK, RED, GREEN, BLUE] = [0, 1, 2, 3].map((n) => [1, 2, 3].map((k) => 255 * (k === n)));

test('the minimal example draws a file, and says why it cannot', (t) => {
  const [picture] = run(t, 'minimal');
  const lit = litArea(picture);
  assertColour(picture, 0, 0, RED);
  assert.ok(Math.hypot(lit.x - WIDTH / 2, lit.y - HEIGHT / 2) < 5 && lit.pixels > 10000);
  const { status, stderr } = spawn('minimal', ['missing.ply']);
  assert.equal(status, 1);
  assert.match(String(stderr), /missing.ply: cannot open/);
});

test('the mesh example has splats before its triangle, and hides those behind', (t) => {
  const [picture] = run(t, 'mesh');
  assertColour(picture, 20, 0, RED);
  assertColour(picture, 115, 0, BLUE);
  assertColour(picture, -115, 0, BLACK);
  const greenOf = (x) => Math.max(...[0, 2, 4, 6, 8].map((y) => pixel(picture, x, y)[1]));
  assert.ok(greenOf(20) === 0 && greenOf(-20) > 0);
});

test('the objects example draws three balls of rising size', (t) => {
  const [picture] = run(t, 'objects');
  const widths = Array.from({ length: WIDTH }, (_, x) => pixel(picture, x - WIDTH / 2, 0))
    .map(([red, green]) => (red + green > 128 ? '#' : ' '))
    .join('')
    .match(/#+/g)
    .map(({ length }) => length);
  assert.equal(widths.length, 3);
  assert.ok(Math.abs(widths[2] / widths[0] - 2) < 0.2 && widths[1] > widths[0], `${widths}`);
});

test('the generator example goes round by a quarter turn a frame', (t) => {
  const frames = run(t, 'generator');
  assert.equal(frames.length, 4);
  for (const [index, frame] of frames.entries()) {
    const { x, y } = litArea(frame);
    const lag = (index * Math.PI) / 2 - Math.atan2(HEIGHT / 2 - y, x - WIDTH / 2);
    assert.ok(Math.cos(lag - 0.3) > 0.98, `frame ${index} lags by ${lag}`);
  }
});

test('the modifier example leaves a grey upper half', (t) => {
  const [picture] = run(t, 'modifier');
  assertColour(picture, 0, 40, [77, 77, 77]);
  assertColour(picture, 0, -40, BLACK);
});

test('the views example shows the front and the back, each in its own order', (t) => {
  const [picture] = run(t, 'views');
  assertColour(picture, -WIDTH / 4, 0, RED);
  assertColour(picture, WIDTH / 4, 0, GREEN);
});
