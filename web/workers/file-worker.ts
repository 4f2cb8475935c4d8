// Loads or writes one file. The page ends the worker afterwards, which gives all its memory back.
import { MoteError } from '../wasm/heap.js';
import { blame, withFilesBeside } from './download.js';
import { noteCloudTaken, report } from './file-module.js';
import { load } from './load.js';
import type { FileJob } from './messages.js';
import { write } from './write.js';

const run = (job: FileJob): Promise<Blob> =>
  job.kind === 'write' ? write(job) : load(job).catch(blame(job.input.name));

onmessage = ({ data: job }: MessageEvent<FileJob | 'taken'>) => {
  if (job === 'taken') return noteCloudTaken();
  withFilesBeside(() => run(job)).then(
    (written) => report({ kind: 'done', written }),
    (error: Error) => {
      const status = error instanceof MoteError ? error.status : 'io';
      report({ kind: 'failure', status, message: error.message });
    },
  );
};
