// Runs one viewer's stream: see src/stream/stream.h.
import type { Heap, MoteError } from '../wasm/heap.js';
import { startModule } from '../wasm/instance.js';
import { buffersOf, pack, type Parcel } from '../wasm/parcel.js';
import type { StreamHooks, StreamingWasm } from '../wasm/streaming.js';
import { Refusal } from './download.js';
import type { StreamReport, StreamRequest } from './messages.js';
import { Origin } from './origin.js';

const NEWS = ['flat', 'failed', 'lost', 'late'] as const;
const LABEL_BYTES = 16;

const origins = new Map<number, Origin>();
const fetches = new Map<number, AbortController>();
let heap: Heap<StreamingWasm>;
let stream: number;
let timer: number | undefined;

const report = (news: StreamReport, transfer: Transferable[] = []) =>
  postMessage(news, { transfer });

/** A step is a task of its own, so that it sees all that has arrived during the last. */
function stepIn(ms: number): void {
  clearTimeout(timer);
  if (ms === Infinity) return;
  timer = setTimeout(() => {
    const wake = heap.wasm._mote_stream_step(stream, performance.now() / 1000);
    stepIn(1000 * wake - performance.now());
  }, Math.ceil(ms));
}

async function answer(ticket: number, read: (signal: AbortSignal) => Promise<Uint8Array>) {
  const cancelling = new AbortController();
  const { wasm } = heap;
  fetches.set(ticket, cancelling);
  try {
    const bytes = await read(cancelling.signal);
    heap.scope(() => wasm._mote_stream_deliver(stream, ticket, heap.put(bytes), bytes.length));
  } catch (error) {
    const mayPass = !(error instanceof Refusal) || error.mayPass;
    const { message } = error as Error;
    heap.scope(() => wasm._mote_stream_refuse(stream, ticket, heap.putText(message), mayPass));
  }
  fetches.delete(ticket);
  stepIn(0);
}

const hooks: StreamHooks = {
  fetch(ticket, source, pathText, offset, size) {
    const [origin, path] = [origins.get(source)!, heap.text(pathText)];
    void answer(ticket, (signal) => origin.read({ path, offset, size }, signal));
  },
  cancel: (_, ticket) => fetches.get(ticket)?.abort(),
  page(labelBytes, cloud) {
    try {
      const label = new Uint32Array(heap.bytes(labelBytes, LABEL_BYTES).slice().buffer);
      const parcel: Parcel = [];
      Array.from(pack(heap, cloud, parcel));
      report({ kind: 'page', source: label[0], label, parcel }, buffersOf(parcel));
      return true;
    } catch {
      return false;
    }
  },
  cut(_, start, size) {
    const bytes = heap.bytes(start, size).slice();
    report({ kind: 'cut', bytes }, [bytes.buffer]);
  },
  news(_, source, news, error) {
    const { status, message } = heap.errorAt(error);
    report({ kind: NEWS[news], source, status, message });
  },
};

async function take(request: StreamRequest): Promise<void> {
  if (request.kind === 'add') {
    heap ??= await startModule<StreamingWasm>(request.module, hooks);
    stream ||= heap.check(heap.wasm._mote_js_stream());
    const origin = new Origin(request.input);
    origins.set(request.source, origin);
    heap.scope(() =>
      heap.check(
        heap.wasm._mote_stream_add(stream, request.source, heap.putText(origin.name), heap.error),
      ),
    );
  } else if (!stream) {
    return;
  } else if (request.kind === 'aim') {
    heap.scope(() =>
      heap.wasm._mote_stream_aim(stream, heap.put(request.bytes), request.bytes.length),
    );
  } else {
    heap.wasm._mote_stream_remove(stream, request.source);
    origins.get(request.source)?.close();
    origins.delete(request.source);
  }
  stepIn(0);
}

let inTurn = Promise.resolve();

onmessage = ({ data }: MessageEvent<StreamRequest>) => {
  inTurn = inTurn
    .then(() => take(data))
    .catch(({ status = 'io', message }: MoteError) => {
      if (data.kind === 'add') report({ kind: 'failed', source: data.source, status, message });
    });
};
