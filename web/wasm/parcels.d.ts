// See src/host/js/parcels.h.
import type { Pointer, Wasm } from './module.js';

export interface ParcelWasm extends Wasm {
  _mote_js_cloud_part(cloud: Pointer, index: number): Pointer;
}

export interface UnpackingWasm extends ParcelWasm {
  _mote_js_parcel_part(parcel: Pointer, index: number): Pointer;
  _mote_js_parcel_open(manifest: Pointer, size: number): Pointer;
  _mote_js_parcel_close(parcel: Pointer, complete: boolean): Pointer;
}
