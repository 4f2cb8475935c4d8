// Reads one file, with the smallest module that knows its format.
import { MoteError } from '../wasm/heap.js';
import type { WritingWasm } from '../wasm/writing.js';
import { download, type Download } from './download.js';
import { type FileModule, startFileModule } from './file-module.js';
import type { FileJob, LoadJob } from './messages.js';

const PIECE_BYTES = 1 << 20;
const NOT_SPZ = /\.(ply|sog|json|glb|gltf|rad|rdx|k?splat)$/i;

type Job = FileJob & LoadJob;

/** Keeps what has come until the format is known, so that another module can start over. */
class Bytes {
  seen?: Uint8Array[] = [];
  readonly #reader: ReadableStreamDefaultReader<Uint8Array>;

  constructor(readonly source: Download) {
    this.#reader = source.bytes.getReader();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    yield* [...this.seen!];
    for (;;) {
      const { done, value } = await this.#reader.read().catch(() => {
        throw new MoteError('io', 'it could not be read to its end');
      });
      if (done) return;
      this.seen?.push(value);
      yield value;
    }
  }
}

async function read(job: Job, module: FileModule, bytes: Bytes): Promise<void> {
  const { heap } = module;
  const { wasm, error } = heap;
  const { size, sizeHint } = bytes.source;
  const name = heap.putText(job.input.name);
  const sink = wasm._mote_js_sink(job.layout, job.shCodec, job.flags);
  const reader = heap.check(wasm._mote_js_reader(name, size, sink, job.flags));
  const piece = heap.allocate(PIECE_BYTES);
  let fed = 0;
  module.inputs.set(name, bytes.source);
  // Without the size, C's share is only the half that counts splats.
  const guess = (half: number) => half + (sizeHint ? Math.min(fed / sizeHint, 1) / 2 : half);
  if (!size) module.toProgress = (half) => Math.min(guess(half), 0.99);

  for await (const value of bytes) {
    for (let start = 0; start < value.length; start += PIECE_BYTES) {
      const part = value.subarray(start, start + PIECE_BYTES);
      fed += part.length;
      heap.check(wasm._mote_reader_feed(reader, heap.put(part, piece), part.length, error));
    }
    if (wasm._mote_reader_knows_format(reader)) bytes.seen = undefined;
    if (!wasm._mote_reader_wants_more(reader)) break;
  }
  heap.check(wasm._mote_reader_finish(reader, error));
  wasm._mote_reader_destroy(reader);
  heap.check(wasm._mote_js_sink_close());
}

async function loadFile(job: Job): Promise<void> {
  const isOther = NOT_SPZ.test(job.input.name);
  const [source, first] = await Promise.all([
    download(job.input),
    startFileModule(isOther ? job.modules.read : job.modules.spz),
  ]);
  const bytes = new Bytes(source);
  await read(job, first, bytes).catch(async (error: MoteError) => {
    if (isOther || !bytes.seen || error.status !== 'unknown-format') throw error;
    await read(job, await startFileModule(job.modules.read), bytes);
  });
}

async function makeValley(job: Job, splats: number): Promise<void> {
  const { heap } = await startFileModule<WritingWasm>(job.modules.write);
  const sink = heap.wasm._mote_js_sink(job.layout, job.shCodec, job.flags);
  heap.check(heap.wasm._mote_js_valley(splats, sink) && heap.wasm._mote_js_sink_close());
}

export function load(job: Job): Promise<void> {
  const { from } = job.input;
  const valley = typeof from === 'string' && /^mote:valley(?:\?splats=(\d{1,9}))?$/.exec(from);
  return valley ? makeValley(job, Number(valley[1] ?? 0)) : loadFile(job);
}
