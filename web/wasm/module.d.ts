// What every module has: see src/host/js/module.h. The build exports each C function that the
// declarations in this folder name with a leading underscore.

/** An address in the module's memory; 0 is NULL. */
export type Pointer = number;

export interface Wasm {
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _mote_js_start(threads: number): Pointer;

  wasmMemory: WebAssembly.Memory;
}
