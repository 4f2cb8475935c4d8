// A virtual X display whose screen is a file.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Gives the first result that is not false. */
export async function eventually(attempt) {
  for (let count = 0; count < 600; count++, await sleep(100)) {
    const result = await attempt();
    if (result) return result;
  }
  return assert.fail(`it never came to ${attempt}`);
}

export async function openDisplay(t, folder, width, height) {
  const options = `-displayfd 1 -nolisten tcp -screen 0 ${width}x${height}x24 -fbdir .`;
  const server = spawn('Xvfb', options.split(' '), { cwd: folder });
  t.after(() => server.kill('SIGKILL'));
  const [number] = await once(server.stdout, 'data');
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}` };

  function screen() {
    const data = readFileSync(join(folder, 'Xvfb_screen0')).subarray(-4 * width * height);
    for (let i = 0; i < data.length; i += 4) [data[i], data[i + 2]] = [data[i + 2], data[i]];
    return { width, height, data };
  }

  return {
    env,
    xdotool: (words) => String(execFileSync('xdotool', words.split(' '), { env })),
    screenWhere: (holds) => eventually(() => [screen()].find(holds)),
  };
}
