// The test runner must never turn trouble into a pass.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Report } from '../runner/report.mjs';
import { runSuite } from '../runner/run-suite.mjs';

async function run(command, minutes = 1) {
  const environment = { NODE_TEST_CONTEXT: undefined };
  const lines = [];
  const report = new Report((line) => lines.push(line));
  report.add(
    'suite',
    await runSuite({ command: () => command, environment, minutes }, { only: [] }),
  );
  return { passed: report.finish(), output: lines.join('\n'), tally: lines.at(-1) };
}

const shell = (script) => ['sh', '-c', script];

test('the runner shows notes and reasons, and is quiet about plain passes', async () => {
  const { passed, output, tally } = await run(
    shell('echo "ok - plain"; echo "# 3 ms"; echo "ok - timed"; echo "ok - big # SKIP no data"'),
  );
  assert.equal(passed, true);
  assert.equal(tally, '2 passed, 0 failed, 1 skipped');
  assert.match(output, /timed: 3 ms\n.*big: no data/);
  assert.doesNotMatch(output, /plain/);
});

for (const [trouble, command, words, minutes] of [
  ['a failed test', shell('echo "# why"; echo "not ok - b"; exit 1'), /FAIL b: why/],
  ['a crash', shell('echo "ok - a"; kill -SEGV $$'), /killed by SIGSEGV, after a/],
  ['a bad exit code', shell('echo "ok - a"; exit 1'), /exited with 1/],
  ['a sanitizer report', shell('echo "ok - a"; echo "ERROR: LeakSanitizer" >&2'), /LeakSanitizer/],
  ['a timeout', ['sleep', '60'], /timed out/, 0.001],
  ['an empty suite', ['true'], /ran no tests/],
  ['a missing program', ['./no-such-program'], /could not start/],
]) {
  test(`the runner counts ${trouble} as one failure`, async () => {
    const { passed, output, tally } = await run(command, minutes);
    assert.equal(passed, false);
    assert.match(tally, /^\d passed, 1 failed, 0 skipped$/);
    assert.match(output, words);
  });
}

test('the runner reads node:test files', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'mote-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const sources = {
    'empty.test.mjs': '',
    'broken.test.mjs': 'throw new Error("at import")',
    'mixed.test.mjs': `import { describe, test } from 'node:test';
      describe('group', () => {
        test('good', (t) => t.diagnostic('42 dB'));
        test('bad', () => { throw new Error('in a test'); });
      });
      test('absent', { skip: 'no data' });`,
  };
  for (const [name, source] of Object.entries(sources)) writeFileSync(join(folder, name), source);
  const { output, tally } = await run([
    process.execPath,
    '--test',
    '--test-reporter=./tests/runner/node-reporter.mjs',
    ...Object.keys(sources).map((name) => join(folder, name)),
  ]);
  assert.equal(tally, '1 passed, 2 failed, 1 skipped');
  for (const words of [/good: 42 dB/, /in a test/, /at import/, /absent: no data/]) {
    assert.match(output, words);
  }
});
