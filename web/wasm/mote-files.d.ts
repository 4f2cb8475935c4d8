// The module that reads and writes files: see src/host/js/files.h.
import type { Pointer, SharedWasm } from './shared.js';

export interface FilesWasm extends SharedWasm {
  _mote_js_loader_create(
    name: Pointer,
    size: number,
    layout: number,
    codec: number,
    flags: number,
  ): Pointer;
  _mote_loader_feed(loader: Pointer, bytes: Pointer, size: number, error: Pointer): number;
  _mote_loader_wants_more(loader: Pointer): number;
  _mote_loader_finish(loader: Pointer, error: Pointer): Pointer;
  _mote_loader_destroy(loader: Pointer): void;
  _mote_js_deliver(output: Pointer, bytes: Pointer, size: number): void;
  _mote_js_write(cloud: Pointer, format: Pointer, version: number, keepOrder: boolean): number;
}

export interface FileHooks {
  warning(user: Pointer, message: Pointer): void;
  progress(fraction: number): void;
  output(bytes: Pointer, size: number, rewritesStart: number): void;
  fetch(path: Pointer, output: Pointer): Pointer;
}

export default function create(settings: { hooks: FileHooks }): Promise<FilesWasm>;
