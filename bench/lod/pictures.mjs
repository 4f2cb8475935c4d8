// Each renderer's cuts against its own picture of the full scene.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { PNG } from 'pngjs';
import { withBrowser } from '../runner/browser.mjs';
import { MOTE } from '../runner/paths.mjs';
import { isBlank, pictureFromGl, psnr, savePicture } from '../runner/pictures.mjs';
import { progress } from '../runner/progress.mjs';
import { formatTable, verdict } from '../runner/table.mjs';
import { FOLDER, LARGE_VALLEY, SMALL_VALLEY, TOWN } from './scenes.mjs';

const [width, height] = [1280, 720];
const BUDGETS = [250_000, 1_000_000];

function drawWithMote(scene, { eye, target, up }, budget) {
  const input = budget ? [scene.tree(), '--budget', budget] : [scene.flat()];
  input.push('--quality', 'exact');
  const camera = ['--size', `${width}x${height}`, '--eye', eye, '--target', target, '--up', up];
  return PNG.sync.read(
    execFileSync(MOTE, ['render', ...input, ...camera, '-o', '-'], { maxBuffer: 1e8 }),
  );
}

/** Gives { 'view budget': dB }. Of several pictures at one budget, the best counts. */
async function score(scene, renderer, draw) {
  const scores = {};
  for (const [view, look] of Object.entries(scene.looks)) {
    progress(`${scene.name}, ${view}: ${renderer}`);
    const [full] = await draw(look, 0);
    if (isBlank(full)) throw new Error(`${renderer} drew nothing of ${scene.name}`);
    for (const budget of BUDGETS) {
      const [best] = (await draw(look, budget)).sort((a, b) => psnr(b, full) - psnr(a, full));
      scores[`${view} ${budget}`] = psnr(best, full);
      savePicture(best, path.join(FOLDER, `${scene.name}-${view}-${budget}-${renderer}.png`));
    }
  }
  return scores;
}

/** Spark has two ways to draw a node that is more than opaque. */
const scoreSpark = (scene) =>
  withBrowser(async (browser) => {
    const page = await browser.openPage('lod.html');
    await page.call('openSpark', { url: browser.urlOf(scene.flat()), width, height });
    return score(scene, 'spark', async (look, budget) => {
      const drawn = [];
      for (const inflates of budget ? [false, true] : [false]) {
        const pixels = await page.call('drawWithSpark', { look, budget, inflates });
        drawn.push(pictureFromGl(Buffer.from(pixels, 'base64'), width, height));
      }
      return drawn;
    });
  });

export async function pictures() {
  const rows = [];
  for (const scene of [TOWN, SMALL_VALLEY, LARGE_VALLEY]) {
    const ours = await score(scene, 'mote', (look, budget) => [drawWithMote(scene, look, budget)]);
    // Spark's module traps on 40 million splats, which its 4 GB of memory cannot hold.
    const theirs = scene === LARGE_VALLEY ? undefined : await scoreSpark(scene);
    for (const [key, decibels] of Object.entries(ours)) {
      const gain = decibels - theirs?.[key];
      const peer = theirs ? [theirs[key].toFixed(2), verdict(gain, gain >= 1)] : ['-', '-'];
      rows.push([scene.name, ...key.split(' '), decibels.toFixed(2), ...peer]);
    }
  }
  const heading = ['', 'view', 'budget', 'Mote dB', 'Spark dB', 'gain >= 1'];
  return formatTable(`Cuts against the full scene, at ${width}x${height}`, heading, rows, [0, 1]);
}
