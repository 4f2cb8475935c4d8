// See src/host/js/files.h and src/format/reader.h.
import type { Pointer as P } from './module.js';
import type { UnpackingWasm } from './parcels.js';

export interface FilesWasm extends UnpackingWasm {
  _mote_js_sink(layout: number, codec: number, flags: number, most: number): P;
  _mote_js_sink_has_begun(): number;
  _mote_js_sink_was_too_small(): number;
  _mote_js_sink_close(): number;
  _mote_js_reader(name: P, size: number, sink: P, flags: number): P;
  _mote_reader_feed(reader: P, bytes: P, size: number, error: P): number;
  _mote_reader_wants_more(reader: P): number;
  _mote_reader_finish(reader: P, error: P): number;
  _mote_reader_destroy(reader: P): void;
  _mote_js_deliver(output: P, bytes: P, size: number): void;
}

export interface FileHooks {
  fetch(name: P, path: P, output: P): P;
  warning(user: P, message: P): void;
  progress(fraction: number): void;
  cloud(cloud: P): boolean;
  output(bytes: P, size: number, rewritesStart: number): void;
}
