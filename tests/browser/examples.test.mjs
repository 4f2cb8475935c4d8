// Every page of the gallery.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually } from '../support/display.mjs';
import { root } from '../support/paths.mjs';
import { countColours, decodePng } from '../support/pictures.mjs';
import { useSite } from './page.mjs';

const open = useSite({});
const folder = join(root, 'web/examples');
const index = readFileSync(join(folder, 'index.html'), 'utf8');

for (const name of readdirSync(folder).filter((name) => name.endsWith('.html'))) {
  test(`the example ${name} is listed, and draws with no error`, async (t) => {
    assert.ok(name === 'index.html' || index.includes(`href="${name}"`));
    const viewer = await open(t, `/examples/${name}`, {
      settle: false,
      viewport: { width: 320, height: 480 },
    });
    const clip = await viewer.page.locator('mote-viewer, canvas').first().boundingBox();
    await eventually(
      async () => countColours(decodePng(await viewer.page.screenshot({ clip }))) > 3000,
    );
    assert.deepEqual([await viewer.events('error'), await viewer.events('warning')], [[], []]);
  });
}
