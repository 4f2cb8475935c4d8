// Levels of detail: the builder and the pictures beside Spark's, and a stream's costs. See
// docs/performance.md.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { versionsOf } from '../runner/paths.mjs';
import { building } from './building.mjs';
import { pictures } from './pictures.mjs';
import { FOLDER } from './scenes.mjs';
import { firstPicture, flight } from './streaming.mjs';

const PARTS = { building, pictures, first: firstPicture, flight };

const USAGE = `usage: ./dev bench lod [--keep] [${Object.keys(PARTS).join(' | ')}]...

Measures trees on the town of the shared data, and on the valley at 5 and 40 million splats. It needs
8 GB of memory and as much disk. --keep leaves the scenes and their trees for the next run.`;

async function main({ values, positionals }) {
  const names = positionals.length > 0 ? positionals : Object.keys(PARTS);
  if (values.help || !names.every((name) => name in PARTS)) return console.log(USAGE);
  fs.mkdirSync(FOLDER, { recursive: true });
  console.log(Object.entries(versionsOf('@sparkjsdev/spark'))[0].join(' '));
  for (const name of names) console.log(`\n${await PARTS[name]()}`);
  const scenes = fs.readdirSync(FOLDER).filter((name) => !name.endsWith('.png'));
  for (const name of values.keep ? [] : scenes) fs.rmSync(`${FOLDER}/${name}`);
}

try {
  const options = { keep: { type: 'boolean' }, help: { type: 'boolean' } };
  await main(parseArgs({ options, allowPositionals: true }));
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
}
