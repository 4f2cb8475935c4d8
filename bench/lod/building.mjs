// The builder: natively from file to file, and in WebAssembly beside Spark's.
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { withBrowser } from '../runner/browser.mjs';
import { MOTE } from '../runner/paths.mjs';
import { progress } from '../runner/progress.mjs';
import { summarize } from '../pages/statistics.mjs';
import { formatTable, verdict } from '../runner/table.mjs';
import { FOLDER, LARGE_VALLEY, SMALL_VALLEY, TOWN } from './scenes.mjs';

const ROUNDS = 2;

function buildNatively(scene) {
  const words = [
    'convert',
    scene.flat(),
    path.join(FOLDER, `${scene.name}.rad`),
    '--lod',
    '--force',
  ];
  progress(`building ${scene.name} natively`);
  execFileSync('sync');
  const { status, stderr } = spawnSync('time', ['-f', '%e %M', MOTE, ...words]);
  if (status !== 0) throw new Error(String(stderr));
  const [seconds, kibibytes] = String(stderr).trim().split('\n').at(-1).split(' ').map(Number);
  return { name: scene.name, seconds, gigabytes: (kibibytes * 1024) / 1e9 };
}

function natively() {
  const results = [TOWN, SMALL_VALLEY, LARGE_VALLEY].map(buildNatively);
  const rows = results.map(({ name, seconds, gigabytes }) => [
    name,
    seconds.toFixed(1),
    verdict(gigabytes, gigabytes <= 8),
  ]);
  const growth = results[2].seconds / results[1].seconds;
  const most = (40 * Math.log(40e6)) / (5 * Math.log(5e6));
  rows.push([`40M / 5M; n log n is ${most.toFixed(2)}`, verdict(growth, growth <= most), '']);
  return formatTable('mote convert --lod, PLY to RAD', ['', 's', 'GB <= 8'], rows, [0]);
}

async function race(browser, scene) {
  const url = browser.urlOf(scene.flat());
  const times = { timeMote: [], timeSpark: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, samples] of Object.entries(times)) {
      progress(`${scene.name}: ${name}`);
      const page = await browser.openPage('lod.html');
      samples.push(await page.call(name, url));
      await page.close();
    }
  }
  const [ours, theirs] = Object.values(times).map((samples) => summarize(samples).median / 1000);
  return [
    scene.name,
    ours.toFixed(2),
    theirs.toFixed(2),
    verdict(theirs / ours, theirs / ours >= 3),
  ];
}

export async function building() {
  const native = natively();
  const rows = await withBrowser(async (browser) => [
    await race(browser, TOWN),
    await race(browser, SMALL_VALLEY),
  ]);
  const heading = ['', 'Mote s', 'Spark s', 'speed >= 3'];
  return `${native}\n\n${formatTable('The builder alone, in WebAssembly on one thread', heading, rows, [0])}`;
}
