// Times one run of a converter, as a process.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { MOTE, ROOT } from '../runner/paths.mjs';

const SPLAT_TRANSFORM = path.join(ROOT, 'node_modules/.bin/splat-transform');

export const CONVERTERS = {
  mote: (inputs, output) => [MOTE, 'convert', ...inputs, output],
  peer: (inputs, output) => [
    process.execPath,
    SPLAT_TRANSFORM,
    '--quiet',
    ...(output.endsWith('.spz') ? ['--spz-version', '3'] : []),
    ...inputs,
    output,
  ],
};

/** Returns the wall time, the peak resident memory and the output's size. */
export function measure(converter, inputs, output) {
  fs.rmSync(output, { force: true });
  spawnSync('sync'); // so that an earlier run's writing does not fall into this one
  const start = performance.now();
  const { status, stderr } = spawnSync('time', [
    '-f',
    '%M',
    ...CONVERTERS[converter](inputs, output),
  ]);
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${converter} failed on ${inputs}: ${stderr}`);
  const mebibytes = Number(String(stderr).match(/(\d+)\n$/)[1]) / 1024;
  return { seconds, mebibytes, bytes: fs.statSync(output).size };
}
