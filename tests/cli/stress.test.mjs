// The command when it is killed, or short of memory.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { workspace } from './mote.mjs';

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL']) {
  test(`${signal} in mid-write leaves the old output as it was`, async (t) => {
    const mote = workspace(t, { 'out.spz': 'old' });
    mote.succeed('demo in.splat --splats 1M --sh 0');
    const words = ['convert', ...Array(20).fill('in.splat'), 'out.spz', '--format', 'ply', '-f'];
    const child = spawn(process.env.MOTE, words, { cwd: mote.folder });
    const ended = once(child, 'exit');
    const isWriting = (name) => name.startsWith('.mote-') && statSync(mote.path(name)).size > 0;
    while (child.exitCode === null && !mote.list().some(isWriting)) await setTimeout(2);
    child.kill(signal);
    assert.deepEqual(await ended, [null, signal]);
    assert.equal(String(mote.read('out.spz')), 'old');
    assert.equal(mote.list().length, signal === 'SIGKILL' ? 3 : 2);
  });
}

test('with too little memory a conversion says so, and writes nothing', (t) => {
  const mote = workspace(t);
  mote.succeed('demo in.ply --splats 300k --sh 3');
  for (const output of ['a.sog', 'a.compressed.ply', 'a.rad --lod', 'a.ply --decimate 1k']) {
    const line = `ulimit -d 20000; exec "$MOTE" convert in.ply ${output}`;
    const { status, stderr } = spawnSync('bash', ['-c', line], { cwd: mote.folder });
    assert.equal(status, 1, `${output}: ${stderr}`);
    assert.match(String(stderr), /memory/);
    assert.deepEqual(mote.list(), ['in.ply']);
  }
});
