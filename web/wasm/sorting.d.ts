// See src/host/js/sort_server.c.
import type { Pointer, Wasm } from './module.js';

export interface SortWasm extends Wasm {
  _mote_js_serve(messages: Pointer, size: number): Pointer;
}
