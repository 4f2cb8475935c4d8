// WebXR, on an emulated headset.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/paths.mjs';
import { decodePng, litArea } from '../support/pictures.mjs';
import { CUBE, sendCube } from './cube.mjs';
import { pageWith, SCRIPT, useSite } from './page.mjs';

const open = useSite({
  '/cube.ply': sendCube(),
  '/iwer.js': join(root, 'node_modules/iwer/build/iwer.js'),
});

const HEADSET = `<script src="iwer.js"></script><script>
  window.headset = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true, ipd: 0.4 });
  headset.installRuntime({ forceInstall: true });
</script>`;

/** The lit area of each eye's half of the screen. */
async function eyesOf(viewer) {
  await viewer.frames(6);
  const { data, width, height } = decodePng(await viewer.page.screenshot());
  return [0, width / 2].map((left) => {
    const row = (_, y) => data.subarray(4 * (y * width + left), 4 * (y * width + left + width / 2));
    return litArea({ width: width / 2, data: Buffer.concat(Array.from({ length: height }, row)) });
  });
}

async function enter(t, mode, background) {
  const html = pageWith(CUBE.replace('>', ` xr background="${background}">`), HEADSET + SCRIPT);
  const viewer = await open(t, html, { viewport: { width: 400, height: 200 } });
  await viewer.page.getByRole('button', { name: `View in ${mode}` }).click();
  await viewer.page.waitForFunction(() => window.headset.activeSession?.renderState.baseLayer);
  await viewer.page.addStyleTag({ content: 'mote-viewer { opacity: 0 }' });
  return viewer;
}

test('in VR each eye has its own view, sticks walk, and the page gets its picture back', async (t) => {
  const viewer = await enter(t, 'VR', 'black');
  const [left, right] = await eyesOf(viewer);
  // At 90 degrees the focal length is 100 pixels, and the cube is about 3.7 away.
  assert.ok(Math.abs(left.x - right.x - (100 * 0.4) / 3.7) < 1.5, `${left.x} and ${right.x}`);

  const push = (y) =>
    viewer.page.evaluate((y) => window.headset.controllers.left.updateAxes('thumbstick', 0, y), y);
  await push(-1);
  while ((await eyesOf(viewer))[0].pixels < 1.5 * left.pixels);
  await push(0);

  await viewer.page.evaluate(() => window.headset.activeSession.end());
  await viewer.page.addStyleTag({
    content: 'mote-viewer { opacity: 1 } ::part(bar) { opacity: 0 }',
  });
  const { x, y } = litArea(await viewer.picture());
  assert.ok(Math.hypot(x - 200, y - 100) < 3, `the cube is at ${x}, ${y}`);
});

test('in AR the background is left to the world', async (t) => {
  const [left] = await eyesOf(await enter(t, 'AR', 'white'));
  assert.ok(left.pixels > 300 && left.pixels < 3000, `${left.pixels} pixels are lit`);
});

test('with no headset there are no buttons, and a call says why it fails', async (t) => {
  const viewer = await open(t, CUBE.replace('>', ' xr>'), {
    beforeLoad: () => delete Navigator.prototype.xr,
  });
  assert.equal(await viewer.page.getByRole('button').count(), 0);
  await assert.rejects(
    viewer.run((v) => v.enterXr()),
    /VR could not be started/,
  );
});
