import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/paths.mjs';

test('the layer check names the includes that point up, and only those', (t) => {
  const cwd = mkdtempSync(join(tmpdir(), 'mote-'));
  t.after(() => rmSync(cwd, { recursive: true }));
  const allowed = ['"base/jobs.h"', '"sort/keys.h"', '<mote/cloud.h>', '<math.h>'];
  const forbidden = ['"render/view.h"', '"../gpu/gl.h"', '<GLES3/gl3.h>', '<SDL.h>'];
  const source = [...allowed, ...forbidden].map((header) => `#include ${header}\n`).join('');
  mkdirSync(join(cwd, 'src/sort'), { recursive: true });
  writeFileSync(join(cwd, 'src/sort/keys.c'), source);

  const args = [join(root, 'scripts/layers.mjs'), 'src/sort/keys.c'];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/(?<=keys\.c:)\d+/g), ['5', '6', '7', '8']);
});
