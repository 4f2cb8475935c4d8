// Runs the fuzzers, by default one per core. What they learn and what they find stays in build/fuzz/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../support/paths.mjs';
import { writeSeeds } from './seeds.mjs';

const build = join(root, 'build/fuzz');
const seeds = join(build, 'seeds');
const { values, positionals } = parseArgs({
  options: {
    seconds: { type: 'string', default: '300' },
    jobs: { type: 'string', default: String(availableParallelism()) },
  },
  allowPositionals: true,
});
const built = fs
  .readdirSync(join(build, 'tests'))
  .flatMap((name) => name.match(/(?<=^fuzz_)\w+/) ?? []);
const waiting = positionals.length > 0 ? positionals : built;

function processorSeconds(pid) {
  const TICKS_PER_SECOND = 100;
  const fields = fs.readFileSync(`/proc/${pid}/stat`, 'latin1').split(' ');
  const [user, system] = fields.slice(13, 15).map(Number);
  return (user + system) / TICKS_PER_SECOND;
}

/** Counts the processor's time, so that a busy machine does not cut the run short. */
async function runFor(seconds, fuzzer) {
  const stopIfDue = () => processorSeconds(fuzzer.pid) >= seconds && fuzzer.kill('SIGUSR1');
  const timer = setInterval(stopIfDue, 1000);
  const [status] = await once(fuzzer, 'exit');
  clearInterval(timer);
  return status;
}

async function fuzz(format) {
  const [corpus, log] = [join(build, 'corpus', format), join(build, `${format}.log`)];
  fs.mkdirSync(corpus, { recursive: true });
  const options = [
    '-print_final_stats=1',
    '-entropic=0',
    '-timeout=60',
    '-malloc_limit_mb=512',
    '-max_len=30000',
    `-artifact_prefix=${build}/${format}-`,
  ];
  const stdio = ['ignore', 'ignore', fs.openSync(log, 'w')];
  const fuzzer = spawn(join(build, `tests/fuzz_${format}`), [corpus, seeds, ...options], { stdio });
  const status = await runFor(Number(values.seconds), fuzzer);
  const runs = fs.readFileSync(log, 'latin1').match(/number_of_executed_units: (\d+)/)?.[1];
  const summary = `${runs} runs, and nothing found`;
  console.log(`${format}: ${status === 0 ? summary : `FAILED; see ${relative('.', log)}`}`);
  if (status !== 0) process.exitCode = 1;
}

async function work() {
  while (waiting.length > 0) await fuzz(waiting.shift());
}

const unknown = waiting.find((format) => !built.includes(format));
if (unknown) {
  console.error(`there is no fuzzer for ${unknown}; try ${built.join(', ')}`);
  process.exit(2);
}
writeSeeds(seeds);
await Promise.all(Array.from({ length: Number(values.jobs) }, work));
