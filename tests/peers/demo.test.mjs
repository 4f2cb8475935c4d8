import test from 'node:test';
import { workspace } from '../cli/mote.mjs';
import { assertClose, columns, splatTransform } from './peers.mjs';

test('splat-transform reads the valley', (t) => {
  const mote = workspace(t);
  mote.succeed('demo ours.ply --splats 10k --sh 2');
  splatTransform(mote, 'ours.ply', 'theirs.ply');
  assertClose(columns(mote, 'theirs.ply'), columns(mote, 'ours.ply'));
});
