import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const OUTPUT = path.join(ROOT, 'build/bench');
export const MOTE = path.join(ROOT, 'build/native/mote');
export const NATIVE_STAGES = path.join(ROOT, 'build/native/bench/stages');
