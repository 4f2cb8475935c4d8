// Sorts for a page that cannot have threads: see src/sort/remote.h.
import { Heap } from '../wasm/heap.js';
import create from '../wasm/mote-plain.js';
import type { SortReply, SortRequest } from './messages.js';

const ready = create({}).then((wasm) => new Heap(wasm));
let hasLostPoints = false;

onmessage = async ({ data: { messages, ticket } }: MessageEvent<SortRequest>) => {
  let slots;
  try {
    const heap = await ready;
    const order = heap.scope(() => heap.wasm._mote_js_serve(heap.put(messages), messages.length));
    const served = heap.span(order);
    if (ticket && !hasLostPoints) slots = served?.slice() ?? new Uint8Array();
  } catch {
    hasLostPoints ||= !ticket;
  }
  if (ticket)
    postMessage({ ticket, slots } satisfies SortReply, { transfer: slots ? [slots.buffer] : [] });
};
