// What every module has: see src/host/js/shared.h. The build exports each C function that the
// files of this folder name with a leading underscore.

/** An address in the module's memory; 0 is NULL. */
export type Pointer = number;

export interface SharedWasm {
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _mote_js_start(threads: number): Pointer;
  _mote_js_cloud_part(cloud: Pointer, index: number): Pointer;
  _mote_js_parcel_part(parcel: Pointer, index: number): Pointer;
  _mote_js_parcel_open(manifest: Pointer, size: number): Pointer;
  _mote_js_parcel_close(parcel: Pointer, complete: boolean): Pointer;
  _mote_cloud_release(cloud: Pointer): void;

  wasmMemory: WebAssembly.Memory;
}
