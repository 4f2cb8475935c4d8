// mote publish, and its folder on a plain server.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { workspace } from '../cli/mote.mjs';
import { assertAlike } from '../support/pictures.mjs';
import { cubePly } from '../support/scenes.mjs';
import { serve } from '../support/server.mjs';
import { drawnCube } from './cube.mjs';
import { useSite } from './page.mjs';

const open = useSite({});
const NASTY = `"'><img src=x onerror=alert(1)>&amp;`;
const VIEW = '--size 320x240 --eye 1,2,3 --target 0,0,0 --up 0,1,0 --fov 30 --background 0,0,1';

for (const format of ['spz', 'sog', 'rad']) {
  test(`a published ${format} shows the scene, behind a poster of the same view`, async (t) => {
    const mote = workspace(t, { [`${NASTY}.ply`]: cubePly() });
    mote.succeed(['publish', `${NASTY}.ply`, 'site', '--format', format, ...VIEW.split(' ')]);
    const address = async (routes) => {
      const server = await serve({ '/scans/': mote.path('site'), ...routes }, { isolated: false });
      t.after(server.close);
      return `${server.url}/scans/`;
    };
    const viewer = await open(t, await address());
    assertAlike(await viewer.picture(), drawnCube(t, VIEW), 32);
    assert.deepEqual(
      [await viewer.page.title(), await viewer.run(({ alt }) => alt)],
      [NASTY, NASTY],
    );

    const waiting = await open(t, await address({ [`/scans/scene.${format}`]: () => {} }), {
      settle: false,
    });
    await waiting.page.locator('img').evaluate((poster) => poster.decode());
    assertAlike(await waiting.screenshot(), drawnCube(t, VIEW), 28);
  });
}

test('publish replaces nothing unless forced, and leaves nothing after a failure', (t) => {
  const mote = workspace(t, { 'cube.ply': cubePly(), 'cut.ply': cubePly().subarray(0, 9000) });
  mote.fail('publish cut.ply site', 1, /cut\.ply: truncated/);
  mote.fail('publish cube.ply site', 1, /MOTE_WEB/, { env: { MOTE_WEB: mote.folder } });
  mote.fail('publish cube.ply', 2, /then the folder/);
  assert.deepEqual(mote.list(), ['cube.ply', 'cut.ply']);

  writeFileSync(mote.path('index.html'), 'mine');
  mote.fail('publish cube.ply . --size 8x8', 1, /index\.html: it exists; --force/);
  assert.deepEqual([mote.list().length, String(mote.read('index.html'))], [3, 'mine']);
  mote.succeed('publish cube.ply . --size 8x8 --force --title Cube');
  assert.match(String(mote.read('index.html')), /<title>Cube</);
  assert.ok(readdirSync(mote.folder).includes('poster.jpg'));
});

test('publish gives a large scene a tree, in a file for each chunk', (t) => {
  const mote = workspace(t);
  mote.succeed('demo large.splat --splats 1.05M --sh 0');
  mote.succeed('publish large.splat site --size 8x8');
  assert.match(mote.succeed('info site/scene.rad').stdout, /tree with 1050000 leaves/);
  assert.ok(readdirSync(mote.path('site')).includes('scene-20.radc'));
});
