import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const OUTPUT = path.join(ROOT, 'build/bench');
export const MOTE = path.join(ROOT, 'build/native/mote');
export const NATIVE_STAGES = path.join(ROOT, 'build/native/bench/stages');

/** The pinned versions of some npm packages, by name. */
export function versionsOf(...names) {
  const { devDependencies } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json')));
  return Object.fromEntries(names.map((name) => [name, devDependencies[name]]));
}
