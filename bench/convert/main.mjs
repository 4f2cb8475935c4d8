// The converter beside splat-transform. See docs/performance.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { dataFolder } from '../../tests/support/paths.mjs';
import { OUTPUT, versionsOf } from '../runner/paths.mjs';
import { progress } from '../runner/progress.mjs';
import { median } from '../pages/statistics.mjs';
import { formatTable, verdict } from '../runner/table.mjs';
import { measure } from './measure.mjs';

const USAGE = `Usage: ./dev bench convert [--runs N] [--no-scaling] [FILE...]

Times mote convert beside splat-transform on the files, merged; by default on two chunks of the
town in the shared data. --no-scaling leaves out the runs on ten times the splats, which need 6 GB.`;

const PAIRS = [
  ['ply', 'compressed.ply'],
  ['ply', 'spz'],
  ['spz', 'ply'],
  ['sog', 'ply'],
  ['ply', 'sog'],
];

const folder = path.join(OUTPUT, 'convert');
const file = (name, format) => path.join(folder, `${name}.${format}`);

function writeScene(name, inputs) {
  progress(`writing the scene ${name}`);
  measure('mote', inputs, file(name, 'ply'));
  for (const format of ['spz', 'sog']) measure('mote', [file(name, 'ply')], file(name, format));
}

/** The converters take turns. Returns the median of each figure, for each of them. */
function race(converters, scene, [from, to], runs) {
  progress(`${scene}: ${from} to ${to}`);
  const rounds = Array.from({ length: runs }, () =>
    converters.map((converter) => measure(converter, [file(scene, from)], file('out', to))),
  );
  fs.rmSync(file('out', to));
  const middle = (index, figure) => [figure, median(rounds.map((round) => round[index][figure]))];
  return converters.map((_, index) =>
    Object.fromEntries(['seconds', 'mebibytes', 'bytes'].map((figure) => middle(index, figure))),
  );
}

function besidePeer(results) {
  const heading = ['', 's', 'peer s', 'speed >= 5', 'MiB', 'peer MiB', 'memory <= 0.25', 'MB'];
  const rows = results.map(({ pair, ours, peer }) => {
    const ratio = (figure) => ours[figure] / peer[figure];
    return [
      pair.join(' to '),
      ours.seconds.toFixed(2),
      peer?.seconds.toFixed(2) ?? '-',
      peer ? verdict(1 / ratio('seconds'), ratio('seconds') <= 0.2) : '-',
      ours.mebibytes.toFixed(0),
      peer?.mebibytes.toFixed(0) ?? '-',
      peer ? verdict(ratio('mebibytes'), ratio('mebibytes') <= 0.25) : '-',
      (ours.bytes / 1e6).toFixed(1),
      peer ? verdict(ratio('bytes'), ratio('bytes') <= 1.05) : '-',
    ];
  });
  return formatTable('Beside splat-transform', [...heading, 'size <= 1.05'], rows, [0]);
}

function againstItself(results) {
  const secondsTo = (format) => results.find(({ pair }) => pair[1] === format).ours.seconds;
  const row = (name, ratio, most) => [name, verdict(ratio, ratio <= most), `<= ${most}`];
  const rows = results
    .filter(({ tenfold }) => tenfold)
    .map(({ pair, ours, tenfold }) =>
      row(`${pair.join(' to ')}, ten times the splats`, tenfold.seconds / ours.seconds, 12),
    );
  const sog = row('to sog / to spz', secondsTo('sog') / secondsTo('spz'), 10);
  return formatTable("Mote's own times", ['', 'ratio', 'goal'], [sog, ...rows], [0]);
}

function main({ values, positionals }) {
  if (values.help) return console.log(USAGE);
  const town = ['5_0', '5_1'].map((chunk) => path.join(dataFolder, 'town', chunk, 'meta.json'));
  fs.mkdirSync(folder, { recursive: true });
  writeScene('scene', positionals.length > 0 ? positionals : town);
  const results = PAIRS.map((pair) => {
    // splat-transform needs a GPU to write SOG.
    const converters = pair[1] === 'sog' ? ['mote'] : ['mote', 'peer'];
    const [ours, peer] = race(converters, 'scene', pair, Number(values.runs));
    return { pair, ours, peer };
  });
  // Mote's SPZ ends with a record of its axes, so nothing can be written until all of it is read.
  measure('peer', [file('scene', 'ply')], file('scene', 'peers.spz'));
  const pair = ['peers.spz', 'ply'];
  const [ours, theirs] = race(['mote', 'peer'], 'scene', pair, Number(values.runs));
  if (!values['no-scaling']) {
    writeScene('tenfold', Array(10).fill(file('scene', 'ply')));
    for (const result of results) [result.tenfold] = race(['mote'], 'tenfold', result.pair, 1);
  }
  fs.rmSync(folder, { recursive: true });
  const [[peer, version]] = Object.entries(versionsOf('@playcanvas/splat-transform'));
  console.log(`\n${os.cpus()[0]?.model}, ${os.availableParallelism()} cores; ${peer} ${version}`);
  console.log(
    `\n${besidePeer([...results, { pair, ours, peer: theirs }])}\n\n${againstItself(results)}`,
  );
}

try {
  const options = {
    runs: { type: 'string', default: '3' },
    'no-scaling': { type: 'boolean' },
    help: { type: 'boolean' },
  };
  main(parseArgs({ options, allowPositionals: true }));
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
}
