// Projects outside the checkout, as users of the packages have them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { readPages } from '../../scripts/manual.mjs';
import { root } from './paths.mjs';

/** A folder that lasts as long as the test file, or the test that makes it. */
export function project(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'mote-'));
  after(() => rmSync(folder, { recursive: true, force: true }));
  const path = (...names) => join(folder, ...names);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  }

  /** Runs a line of Bash, which must succeed, and gives what it printed. */
  function run(line, { env, ...options } = {}) {
    const { status, stdout, stderr } = spawnSync('bash', ['-eo', 'pipefail', '-c', line], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 1e8,
      env: { ...process.env, ROOT: root, ...env },
      ...options,
    });
    assert.equal(
      status,
      0,
      `${line}\n${String(stdout).slice(-2000)}${String(stderr).slice(-3000)}`,
    );
    return stdout;
  }

  return { folder, path, run };
}

/** A git repository of the working tree as it is now, with what is not yet committed. */
export function repository() {
  const copy = project();
  const names = copy.run('git -C "$ROOT" ls-files --cached --others --exclude-standard');
  for (const name of names.split('\n').filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, name), copy.path(name));
  copy.run(`git init -qb main && git add . &&
    git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -qm Copy`);
  return copy;
}

/** The manual's blocks of code, as { file, language, code }. */
export const codeBlocks = () =>
  readPages(root).flatMap(({ file, tokens }) =>
    tokens
      .filter(({ type }) => type === 'fence')
      .map(({ info, content }) => ({ file, language: info, code: content })),
  );
