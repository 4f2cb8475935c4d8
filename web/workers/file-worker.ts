// Loads or writes one file. The page ends the worker afterwards, which gives all its memory back.
import { encodeText, Heap, MoteError } from '../wasm/heap.js';
import create, { type FilesWasm } from '../wasm/mote-files.js';
import { buffersOf, pack, unpack } from '../wasm/parcel.js';
import { download, type Download } from './download.js';
import type { FileReport, LoadJob, WriteJob } from './messages.js';

const PIECE_BYTES = 1 << 20;
const PROGRESS_MS = 50;

let heap: Heap<FilesWasm>;
let source: Download;
let written: Blob[] = [];
let lastProgress = -Infinity;

const report = (news: FileReport, transfer: Transferable[] = []) => postMessage(news, { transfer });

const ready = create({
  hooks: {
    warning: (_, message) => report({ kind: 'warning', message: heap.text(message) }),
    progress(fraction) {
      if (performance.now() < lastProgress + PROGRESS_MS) return;
      lastProgress = performance.now();
      report({ kind: 'progress', fraction });
    },
    output(bytes, size, rewritesStart) {
      const part = new Blob([heap.bytes(bytes, size).slice()]);
      if (rewritesStart) written = [part, new Blob(written).slice(size)];
      else written.push(part);
    },
    fetch(path, output) {
      try {
        const bytes = source.beside(heap.text(path));
        heap.scope(() => heap.wasm._mote_js_deliver(output, heap.put(bytes), bytes.length));
        return 0;
      } catch (error) {
        const reason = encodeText((error as Error).message);
        return heap.put(reason, heap.allocate(reason.length));
      }
    },
  },
});

async function feed(loader: number): Promise<void> {
  const { wasm } = heap;
  const piece = heap.allocate(PIECE_BYTES);
  const reader = source.bytes.getReader();
  while (wasm._mote_loader_wants_more(loader)) {
    const { done, value } = await reader.read().catch(() => {
      throw new MoteError('io', 'it could not be read to its end');
    });
    if (done) return;
    for (let start = 0; start < value.length; start += PIECE_BYTES) {
      const part = value.subarray(start, start + PIECE_BYTES);
      heap.check(wasm._mote_loader_feed(loader, heap.put(part, piece), part.length, heap.error));
    }
  }
}

async function load(job: LoadJob): Promise<void> {
  const started = ready.then((wasm) => (heap = new Heap(wasm)));
  [source] = await Promise.all([download(job), started]);
  const { wasm } = heap;
  const loader = heap.check(
    wasm._mote_js_loader_create(
      heap.putText(job.name),
      source.size,
      job.layout,
      job.shCodec,
      job.flags,
    ),
  );
  await feed(loader);
  const cloud = heap.check(wasm._mote_loader_finish(loader, heap.error));
  wasm._mote_loader_destroy(loader);
  const result = await pack(heap, cloud);
  report({ kind: 'result', result }, buffersOf(result));
}

async function write({ parcel, format, version, keepOrder }: WriteJob): Promise<void> {
  heap = new Heap(await ready);
  const cloud = await unpack(heap, parcel);
  heap.check(heap.wasm._mote_js_write(cloud, heap.putText(format), version, keepOrder));
  report({ kind: 'result', result: new Blob(written) });
}

onmessage = ({ data: job }: MessageEvent<LoadJob | WriteJob>) => {
  (job.kind === 'load' ? load(job) : write(job)).catch((error: Error) => {
    const named = job.kind === 'load' && !error.message.startsWith(`${job.name}: `);
    const message = named ? `${job.name}: ${error.message}` : error.message;
    report({ kind: 'failure', status: error instanceof MoteError ? error.status : 'io', message });
  });
};
