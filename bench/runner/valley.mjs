// The valley as PLY files, kept between runs.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { MOTE, NATIVE_STAGES, OUTPUT, ROOT } from './paths.mjs';
import { progress } from './progress.mjs';

const CACHE = path.join(OUTPUT, 'scenes');
const SMALLEST = 10_000;

function generate(file, splats, shDegree) {
  execFileSync(MOTE, ['demo', file, '--splats', splats, '--sh', shDegree]);
}

// A small valley shows a change in anything that the generator rests on; its own sources show one
// that only large valleys reach.
function generatorFingerprint() {
  const sample = path.join(CACHE, 'sample.ply');
  generate(sample, SMALLEST, 3);
  const demo = path.join(ROOT, 'src/demo');
  const sources = fs.readdirSync(demo).map((name) => path.join(demo, name));
  const hash = createHash('sha256');
  for (const file of [sample, ...sources.sort()]) hash.update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

function cachedFile(splats, shDegree) {
  fs.mkdirSync(CACHE, { recursive: true });
  const prefix = `valley-${generatorFingerprint()}`;
  for (const name of fs.readdirSync(CACHE)) {
    if (!name.startsWith(prefix)) fs.rmSync(path.join(CACHE, name));
  }
  const file = path.join(CACHE, `${prefix}-${splats}-sh${shDegree}.ply`);
  if (!fs.existsSync(file)) {
    progress('  writing the scene');
    const unfinished = path.join(CACHE, 'unfinished.ply');
    generate(unfinished, splats, shDegree);
    fs.renameSync(unfinished, file);
  }
  return file;
}

export function valleyScene(splats, shDegree) {
  const name = `valley-${splats / 1e6}M`;
  progress(name);
  const file = cachedFile(splats, shDegree);
  const { eye, target } = JSON.parse(execFileSync(NATIVE_STAGES, ['viewpoint']));
  const look = { eye, target, up: [0, -1, 0], fov: 50 };
  return { name, splats, shDegree, file, bytes: fs.statSync(file).size, look };
}
