// Mote and its peers on one scene, each in its own page of one browser, taking turns.
import fs from 'node:fs';
import path from 'node:path';
import { cameraPath } from './camera-path.mjs';
import { OUTPUT } from './paths.mjs';
import { isBlank, pictureFromGl, psnr, savePicture } from './pictures.mjs';
import { progress } from './progress.mjs';
import { summarize } from './statistics.mjs';

const RENDERERS = ['mote', 'playcanvas', 'spark'];
const SORTERS = ['mote', 'playcanvas'];

// The first frame finishes the upload, and the second compiles whatever only a move needs.
const WARM_UP_FRAMES = 2;
// Enough for the JavaScript engine to optimise PlayCanvas's worker.
const WARM_UP_SORTS = 8;
const TIMED_SORTS = 15;

// A contender that fails is out of the contest, and its result says why.
async function attempt(contender, step) {
  if (contender.result.failure) return;
  try {
    await step(contender);
  } catch (error) {
    contender.result.failure = error.message;
    progress(`  ${contender.name} failed: ${error.message}`);
    await contender.page?.close();
  }
}

// One call per contender and camera. The first to go changes each round, so none always follows
// the same rival.
async function takeTurns(contenders, call, looks, warmUps) {
  const times = new Map(contenders.map((contender) => [contender, []]));
  for (const [round, look] of looks.entries()) {
    for (const turn of contenders.keys()) {
      const contender = contenders[(round + turn) % contenders.length];
      await attempt(contender, async ({ page }) => {
        const ms = await page.call(call.name, look);
        if (round >= warmUps) times.get(contender).push(ms);
      });
    }
    call.afterRound?.(round);
  }
  for (const [{ result }, samples] of times) {
    if (!result.failure) result[call.measure] = summarize(samples);
  }
}

async function takePicture(contender, scene, { width, height }) {
  const pixels = Buffer.from(await contender.page.call('takePicture'), 'base64');
  const picture = pictureFromGl(pixels, width, height);
  savePicture(picture, pictureFile(scene, contender.name));
  if (isBlank(picture)) throw new Error('its picture is blank');
  contender.picture = picture;
}

function pictureFile(scene, name) {
  return path.join(OUTPUT, `${scene.name}-${name}.png`);
}

function comparePictures(contenders) {
  const shown = contenders.filter(({ picture }) => picture);
  for (const { result, picture } of shown) {
    const others = shown.filter((other) => other.picture !== picture);
    result.psnr = Object.fromEntries(
      others.map((other) => [other.name, psnr(picture, other.picture)]),
    );
  }
}

// Resolves to { [renderer]: { device, frameMs, sortMs, psnr } or { failure } }.
export async function runContest(browser, scene, { frames, width, height }) {
  const contenders = RENDERERS.map((name) => ({ name, result: {} }));
  for (const contender of contenders) {
    const { name, result } = contender;
    progress(`  loading in ${name}`);
    fs.rmSync(pictureFile(scene, name), { force: true });
    await attempt(contender, async () => {
      contender.page = await browser.openPage('contender.html');
      const request = { name, url: browser.urlOf(scene.file), look: scene.look, width, height };
      result.device = await contender.page.call('open', request);
    });
  }

  const frameLooks = cameraPath(scene.look, WARM_UP_FRAMES + frames);
  const afterRound = (round) => progress(`  frame ${round + 1} of ${frameLooks.length}`);
  const frame = { name: 'timeFrame', measure: 'frameMs', afterRound };
  await takeTurns(contenders, frame, frameLooks, WARM_UP_FRAMES);

  for (const contender of contenders) {
    await attempt(contender, () => takePicture(contender, scene, { width, height }));
  }
  comparePictures(contenders);

  progress('  sorting');
  const sorters = contenders.filter(({ name }) => SORTERS.includes(name));
  const sortLooks = cameraPath(scene.look, WARM_UP_SORTS + TIMED_SORTS);
  await takeTurns(sorters, { name: 'timeSort', measure: 'sortMs' }, sortLooks, WARM_UP_SORTS);

  return Object.fromEntries(contenders.map(({ name, result }) => [name, result]));
}
