// Runs Spark's decoders in Node.
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { transcodeSpz } from '@sparkjsdev/spark';
import { plyColumns } from './peers.mjs';

export const SPZ_STEPS = { center: 0.0002, scale: 0.036, color: 0.017, sh: 0.067, alpha: 0.002 };

/** Spark starts its WebAssembly in the background, and exports nothing to wait on. */
async function transcode(fileBytes, tries = 200) {
  try {
    return await transcodeSpz({ inputs: [{ fileBytes }] });
  } catch (error) {
    if (tries === 0 || !String(error).includes('__wbindgen_malloc')) throw error;
    await setTimeout(25);
    return transcode(fileBytes, tries - 1);
  }
}

export function clampedAsInSpz(splats) {
  const limit = (name) => (/^f_dc/.test(name) ? 0.5 / 0.15 : /^f_rest/.test(name) ? 1 : Infinity);
  const clamp = (values, most) => values.map((value) => Math.max(-most, Math.min(value, most)));
  return Object.fromEntries(
    Object.entries(splats).map(([name, values]) => [name, clamp(values, limit(name))]),
  );
}

/** Spark's decoding of a file, which it hands out only as SPZ 2. */
export async function throughSpark(mote, name) {
  const { fileBytes } = await transcode(mote.read(name));
  writeFileSync(mote.path('spark.spz'), fileBytes);
  mote.succeed('convert spark.spz spark.ply --force');
  return plyColumns(mote.read('spark.ply'));
}
