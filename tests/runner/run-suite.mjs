// Runs one suite's command and reads its results. Whatever else goes wrong becomes a failed test.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { root } from '../support/paths.mjs';

const RESULT_LINE = /^(ok|not ok) - (.*?)(?: # SKIP ?(.*))?$/;
const SANITIZER_REPORT = /(ERROR|WARNING): \w+Sanitizer|: runtime error: /;

/** Resolves to how the command ended, in words, or to nothing if it ended well. */
function run([file, ...args], { environment, minutes }, onOutput, onErrorOutput) {
  const child = spawn(file, args, {
    cwd: root,
    env: { ...process.env, ...environment },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  createInterface(child.stdout).on('line', onOutput);
  createInterface(child.stderr).on('line', onErrorOutput);
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      resolve(`timed out after ${minutes} minutes`);
      child.kill();
      child.unref();
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
    }, minutes * 60_000);
    child.on('error', (error) => resolve(`could not start: ${error.message}`));
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      resolve(signal ? `was killed by ${signal}` : code ? `exited with ${code}` : undefined);
    });
  });
}

/** Resolves to `{ tests: [{ name, outcome, notes }], seconds }`. A skip's note is its reason. */
export async function runSuite(suite, options) {
  const start = performance.now();
  const tests = [];
  const errorOutput = [];
  let notes = [];
  const readLine = (line) => {
    const [, verdict, name, reason] = RESULT_LINE.exec(line) ?? [];
    if (!verdict) return notes.push(line.replace(/^# /, ''));
    if (reason !== undefined) tests.push({ name, outcome: 'skipped', notes: [reason] });
    else tests.push({ name, outcome: verdict === 'ok' ? 'passed' : 'failed', notes });
    notes = [];
  };
  let trouble = await run(suite.command(options), suite, readLine, (l) => errorOutput.push(l));

  const failures = tests.filter((test) => test.outcome === 'failed');
  if (trouble === 'exited with 1' && failures.length > 0) trouble = undefined;
  if (errorOutput.some((line) => SANITIZER_REPORT.test(line))) trouble = 'had a sanitizer report';
  if (tests.length === 0 && options.only.length === 0) trouble ??= 'ran no tests';
  if (trouble) {
    const after = tests.length > 0 ? `, after ${tests.at(-1).name}` : '';
    const name = `the suite ${trouble}${after}`;
    tests.push({ name, outcome: 'failed', notes: [...notes, ...errorOutput] });
  } else {
    failures.at(-1)?.notes.push(...errorOutput);
  }
  return { tests, seconds: (performance.now() - start) / 1000 };
}
