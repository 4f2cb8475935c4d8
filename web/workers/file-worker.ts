// Loads or writes one file. The page ends the worker afterwards, which gives all its memory back.
import { blame } from './download.js';
import { noteCloudTaken, reportOutcome } from './file-module.js';
import { load } from './load.js';
import type { FileJob } from './messages.js';
import { write } from './write.js';

const run = (job: FileJob): Promise<Blob> =>
  job.kind === 'write' ? write(job) : load(job).catch(blame(job.input.name));

onmessage = ({ data: job }: MessageEvent<FileJob | 'taken'>) => {
  if (job === 'taken') return noteCloudTaken();
  reportOutcome(() => run(job));
};
