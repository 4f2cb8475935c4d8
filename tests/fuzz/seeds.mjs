// Small files for each fuzzer to start from: Mote's own, and the shared data's when it is there.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { dataFolder, root } from '../support/paths.mjs';
import { cubePly } from '../support/scenes.mjs';

const LARGEST_SEED = 30_000;
const mote = (folder, words) =>
  execFileSync(join(root, 'build/native/mote'), words.split(' '), { cwd: folder, stdio: 'ignore' });

/** One input of tests/fuzz/reader.c: a file and those beside it. */
function bundle(main, beside) {
  const parts = beside.flatMap(([name, bytes]) => [Buffer.from(`\n--file ${name}\n`), bytes]);
  return Buffer.concat([Buffer.from(main), ...parts]);
}

/** The entries of a zip that has no compression and no data descriptors. */
function unzip(zip) {
  const entries = [];
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50;) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const end = start + zip.readUInt32LE(at + 18);
    entries.push([String(zip.subarray(at + 30, nameEnd)), zip.subarray(start, end)]);
    at = end;
  }
  return entries;
}

/** Forms that no checksum guards, so that changes reach the code behind it. */
function unwrapped(read) {
  const images = unzip(read('scene.sog'));
  const [, meta] = images.find(([name]) => name === 'meta.json');
  const { count } = JSON.parse(meta);
  const lods = { 0: { file: 0, offset: 0, count } };
  const index = { lodLevels: 1, filenames: ['meta.json'], tree: { children: [{ lods }] } };
  const glb = read('scene.glb');
  const jsonEnd = 20 + glb.readUInt32LE(12);
  const gltf = JSON.parse(glb.subarray(20, jsonEnd));
  gltf.buffers[0].uri = 'a.bin';
  return [
    ['spz', gunzipSync(read('scene.spz'))],
    ['json', bundle(meta, images)],
    ['json', bundle(JSON.stringify(index), images)],
    ['json', bundle(JSON.stringify(gltf), [['a.bin', glb.subarray(jsonEnd + 8)]])],
  ];
}

function ownSeeds(folder, input) {
  const read = (name) => fs.readFileSync(join(folder, name));
  const convert = (name, options = '') => {
    mote(folder, `convert ${input} ${name} --force ${options}`.trim());
    return read(name);
  };
  const split = (format, chunk) =>
    bundle(convert(`scene.${format}`, '--split'), [[chunk, read(chunk)]]);
  return [
    ['spz', convert('scene.spz', '--spz-version 4')],
    ['ply', convert('scene.compressed.ply')],
    ['rad', split('rad', 'scene-0.radc')],
    ['rad', read('scene-0.radc')],
    ['rdx', split('rdx', 'scene-0.rdx')],
    ...['ply', 'spz', 'sog', 'glb', 'splat', 'rad', 'rdx'].map((f) => [f, convert(`scene.${f}`)]),
    ...unwrapped(read),
  ];
}

function sharedSeeds() {
  const paths = ['fixtures', 'odd']
    .map((name) => join(dataFolder, name))
    .filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => fs.readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => fs.statSync(path).isFile());
  const format = (path) => basename(path).split('.').at(-1).replace('gltf', 'json');
  return paths.map((path) => [format(path), fs.readFileSync(path)]);
}

/** Writes them to `folder`/FORMAT/. */
export function writeSeeds(folder) {
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, 'plain.ply'), cubePly({ side: 2 }));
  mote(folder, 'demo valley.ply --splats 10k --sh 3');
  const valley = fs.readFileSync(join(folder, 'valley.ply'), 'latin1');
  const few = valley.replace('vertex 10000', 'vertex 6').slice(0, 4000);
  fs.writeFileSync(join(folder, 'rich.ply'), few, 'latin1');
  const seeds = [
    ...ownSeeds(folder, 'plain.ply'),
    ...ownSeeds(folder, 'rich.ply'),
    ...sharedSeeds(),
  ];
  seeds.forEach(([format, bytes], index) => {
    fs.mkdirSync(join(folder, format), { recursive: true });
    if (bytes.length <= LARGEST_SEED)
      fs.writeFileSync(join(folder, format, `seed-${index}`), bytes);
  });
}
