// See src/host/js/streaming.h and src/stream/stream.h.
import type { Pointer as P } from './module.js';
import type { ParcelWasm } from './parcels.js';

export interface StreamingWasm extends ParcelWasm {
  _mote_js_stream(): P;
  _mote_stream_add(stream: P, id: number, name: P, error: P): number;
  _mote_stream_remove(stream: P, id: number): void;
  _mote_stream_aim(stream: P, bytes: P, size: number): void;
  _mote_stream_deliver(stream: P, ticket: number, bytes: P, size: number): void;
  _mote_stream_refuse(stream: P, ticket: number, reason: P, mayPass: boolean): void;
  _mote_stream_step(stream: P, now: number): number;
}

export interface StreamHooks {
  fetch(ticket: number, source: number, path: P, offset: number, size: number): void;
  cancel(user: P, ticket: number): void;
  page(label: P, cloud: P): boolean;
  cut(user: P, bytes: P, size: number): void;
  news(user: P, source: number, news: number, message: P): void;
}
