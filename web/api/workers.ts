// Starts workers, and runs file jobs on at most four at once.
import { MoteError } from '../wasm/heap.js';
import type { FileReport, LoadJob, WriteJob } from '../workers/messages.js';

const MOST_FILE_WORKERS = 4;

/** A worker's script must be of the page's origin, so one from elsewhere is imported by a stub. */
export function startWorker(script: URL): Worker {
  if (script.origin === self.origin) return new Worker(script, { type: 'module' });
  const stub = new Blob([`import ${JSON.stringify(script.href)};`], { type: 'text/javascript' });
  const url = URL.createObjectURL(stub);
  const worker = new Worker(url, { type: 'module' });
  URL.revokeObjectURL(url);
  return worker;
}

export interface JobOptions {
  signal?: AbortSignal;
  onWarning?: (message: string) => void;
}

interface Job extends JobOptions {
  request: LoadJob | WriteJob;
  transfer?: Transferable[];
  onProgress?: (fraction: number) => void;
}

const waiting = new Set<() => void>();
let running = 0;

function startWaitingJobs(): void {
  for (const start of waiting) {
    if (running === MOST_FILE_WORKERS) return;
    waiting.delete(start);
    start();
  }
}

/** An abort rejects at once, whether the job is waiting or running. */
export function runFileJob<Result>(job: Job): Promise<Result> {
  const { signal } = job;
  return new Promise((resolve, reject) => {
    let worker: Worker | undefined;
    const abort = () => end(() => reject(signal!.reason as Error));

    function end(settle: () => void): void {
      signal?.removeEventListener('abort', abort);
      waiting.delete(start);
      if (worker) {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        running--;
      }
      settle();
      // Later, so that jobs which one signal aborts together are not started first.
      queueMicrotask(startWaitingJobs);
    }

    function hear({ data }: MessageEvent<FileReport>): void {
      if (data.kind === 'progress') job.onProgress?.(data.fraction);
      else if (data.kind === 'warning') job.onWarning?.(data.message);
      else if (data.kind === 'result') end(() => resolve(data.result as Result));
      else end(() => reject(new MoteError(data.status, data.message)));
    }

    function start(): void {
      const broken = () => end(() => reject(new MoteError('io', 'a worker could not be run')));
      try {
        worker = startWorker(new URL('./mote-file-worker.js', import.meta.url));
        running++;
        worker.onmessage = hear;
        worker.onerror = broken;
        worker.postMessage(job.request, job.transfer ?? []);
      } catch {
        broken();
      }
    }

    signal?.throwIfAborted();
    signal?.addEventListener('abort', abort);
    waiting.add(start);
    startWaitingJobs();
  });
}
