// Runs the C program in bench/stages/, natively or in a page, and reads what it prints.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { cameraPath } from '../pages/camera-path.mjs';
import { NATIVE_STAGES } from './paths.mjs';
import { summarize } from '../pages/statistics.mjs';

// A platform runs the program with arguments, of which `file` is the one that it must be able to
// read, and resolves to the lines printed.
export async function runNatively(args) {
  try {
    const { stdout } = await promisify(execFile)(NATIVE_STAGES, args);
    return stdout.trim().split('\n');
  } catch (error) {
    throw new Error(error.stderr?.trim() || error.signal || error.message, { cause: error });
  }
}

export function runnerInBrowser(browser) {
  return async (args, file) => {
    const page = await browser.openPage('stages.html');
    try {
      const url = file && browser.urlOf(file);
      return await page.call('run', { args: args.map((arg) => (arg === file ? url : arg)), url });
    } finally {
      await page.close();
    }
  };
}

// Lines are "ms NAME VALUE", one per sample, or "count NAME VALUE", or "text NAME WORDS".
function parse(lines) {
  const result = { ms: {} };
  for (const line of lines) {
    const [, kind, name, value] = line.match(/^(ms|count|text) (\w+) (.*)$/) ?? [];
    if (kind === 'text') result[name] = value;
    if (kind === 'count') result[name] = Number(value);
    if (kind === 'ms') {
      result.ms[name] = summarize([...(result.ms[name]?.samples ?? []), Number(value)]);
    }
  }
  return result;
}

const measure = (run, args, file) =>
  run(args, file).then(parse, (error) => ({ failure: error.message }));

export function timeNoise(run) {
  return measure(run, ['noise']);
}

export function timeStages(run, { file, look }, { frames, width, height }) {
  // The first camera is for the upload and for warming up.
  const looks = cameraPath(look, 1 + frames).map(({ eye, target, up, fov }) =>
    [width, height, fov, ...eye, ...target, ...up].join(','),
  );
  return measure(run, ['scene', file, ...looks], file);
}
