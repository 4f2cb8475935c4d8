// The WebAssembly module: src/host/web.h and src/viewer/viewer.h say what the functions do.
// The build exports each function that is named here with a leading underscore.

/** An address in the module's memory; 0 is NULL. */
export type Pointer = number;

export interface Wasm {
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;

  _mote_web_create(): Pointer;
  _mote_web_choose(web: Pointer, choice: number, x: number, y: number, z: number): void;
  _mote_web_start(web: Pointer, canvas: Pointer, threads: number): Pointer;
  _mote_web_update(web: Pointer, width: number, height: number, force: boolean): number;
  _mote_web_progress(web: Pointer): number;
  _mote_web_splats(web: Pointer): number;
  _mote_web_next_notice(web: Pointer): number;
  _mote_web_message(web: Pointer): Pointer;

  _mote_viewer_begin_scene(viewer: Pointer): void;
  _mote_viewer_add_valley(viewer: Pointer): void;
  _mote_viewer_add_stream(viewer: Pointer, name: Pointer, size: bigint): number;
  _mote_viewer_stream_state(viewer: Pointer, stream: number): number;
  _mote_viewer_stream_push(viewer: Pointer, stream: number, bytes: Pointer, size: number): void;
  _mote_viewer_stream_end(viewer: Pointer, stream: number): void;
  _mote_viewer_wanted_path(viewer: Pointer, stream: number): Pointer;
  _mote_viewer_wanted_push(viewer: Pointer, stream: number, bytes: Pointer, size: number): void;
  _mote_viewer_wanted_end(viewer: Pointer, stream: number, failure: Pointer): void;
  _mote_viewer_orbit(viewer: Pointer, dx: number, dy: number): void;
  _mote_viewer_pan(viewer: Pointer, dx: number, dy: number): void;
  _mote_viewer_zoom(viewer: Pointer, factor: number): void;

  specialHTMLTargets: Record<string, EventTarget>;
  stringToNewUTF8(text: string): Pointer;
  UTF8ToString(text: Pointer): string;
  writeArrayToMemory(bytes: Uint8Array, destination: Pointer): void;
}

/** Resolves once `workers` threads stand ready, so that no job waits for the page to start one. */
export default function createWasm(settings: { workers: number }): Promise<Wasm>;
