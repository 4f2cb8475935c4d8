import test from 'node:test';
import { workspace } from '../cli/mote.mjs';
import { assertClose, plyColumns, splatTransform } from './peers.mjs';

test('splat-transform reads the valley', (t) => {
  const mote = workspace(t);
  mote.succeed('demo ours.ply --splats 10k --sh 2');
  splatTransform(mote, 'ours.ply', 'theirs.ply');
  assertClose(plyColumns(mote.read('theirs.ply')), plyColumns(mote.read('ours.ply')));
});
