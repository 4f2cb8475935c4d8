// Loads or writes one file. The page ends the worker afterwards, which gives all its memory back.
import { MoteError } from '../wasm/heap.js';
import { blame, withFilesBeside } from './download.js';
import { report } from './file-module.js';
import { load } from './load.js';
import type { FileJob } from './messages.js';
import { write } from './write.js';

async function run(job: FileJob): Promise<Blob> {
  if (job.kind === 'write') return write(job);
  await load(job).catch(blame(job.input.name));
  return new Blob();
}

onmessage = ({ data: job }: MessageEvent<FileJob>) => {
  withFilesBeside(() => run(job)).then(
    (written) => report({ kind: 'done', written }),
    (error: Error) => {
      const status = error instanceof MoteError ? error.status : 'io';
      report({ kind: 'failure', status, message: error.message });
    },
  );
};
