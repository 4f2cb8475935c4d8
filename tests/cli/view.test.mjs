// The desktop viewer, on a virtual X display whose screen is a file.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { litArea, psnr } from '../support/pictures.mjs';
import { cubePly } from '../support/scenes.mjs';
import { workspace } from './mote.mjs';

const [width, height] = [320, 200];
const VIEW = `cube.ply --size ${width}x${height} --eye 0,0,4 --target 0,0,0 --up 0,1,0`;

async function openDisplay(t, mote) {
  const options = `-displayfd 1 -nolisten tcp -screen 0 ${width}x${height}x24 -fbdir .`;
  const server = spawn('Xvfb', options.split(' '), { cwd: mote.folder });
  t.after(() => server.kill('SIGKILL'));
  const [number] = await once(server.stdout, 'data');
  return { ...process.env, DISPLAY: `:${String(number).trim()}` };
}

async function screenWhere(mote, holds) {
  for (let attempt = 0; attempt < 300; attempt++) {
    const data = mote.read('Xvfb_screen0').subarray(-4 * width * height);
    for (let i = 0; i < data.length; i += 4) [data[i], data[i + 2]] = [data[i + 2], data[i]];
    if (holds({ width, height, data })) return { width, height, data };
    await sleep(100);
  }
  return assert.fail(`the screen never showed ${holds}`);
}

test('the window shows what render draws, zooms, orbits and closes', async (t) => {
  const mote = workspace(t, { 'cube.ply': cubePly() });
  const env = await openDisplay(t, mote);
  const input = (words) => execFileSync('xdotool', words.split(' '), { env });
  const viewer = spawn(process.env.MOTE, `view ${VIEW}`.split(' '), { cwd: mote.folder, env });
  t.after(() => viewer.kill());

  const expected = mote.render(VIEW);
  await screenWhere(mote, (screen) => psnr(screen, expected) > 45);
  input('mousemove 100 100 click 4');
  const isCloser = (screen) => litArea(screen).pixels > 1.05 * litArea(expected).pixels;
  const zoomed = await screenWhere(mote, isCloser);
  input('mousedown 1 mousemove 130 100 mousemove 160 100 mouseup 1');
  await screenWhere(mote, (screen) => isCloser(screen) && psnr(screen, zoomed) < 25);
  input('search --name cube.ply windowfocus --sync');
  input('key Escape');
  assert.deepEqual(await once(viewer, 'exit'), [0, null]);
});

test('with no display it says so', (t) => {
  workspace(t).fail('view', 1, /display/, { env: {}, timeout: 20_000 });
});
