import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './paths.mjs';
import { progress } from './progress.mjs';

const BENCH = path.join(ROOT, 'bench');

function readManifest(...folders) {
  const file = path.join(BENCH, ...folders, 'package.json');
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file)) : null;
}

// Installs the pinned packages unless they are there, and returns their versions.
export function installPeers() {
  const pinned = readManifest().devDependencies;
  const isInstalled = ([name, version]) => readManifest('node_modules', name)?.version === version;
  if (!Object.entries(pinned).every(isInstalled)) {
    progress('installing the peers');
    const args = ['ci', '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', args, { cwd: BENCH, stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return pinned;
}
