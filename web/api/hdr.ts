// A half-float frame and its tone mapping: see mote/hdr.h.
import type { Pointer } from '../wasm/module.js';
import { call, Handle, type Home } from './handle.js';

export interface Tone {
  exposure?: number;
  headroom?: number;
  knee?: number;
  whiten?: number;
}

export class Hdr extends Handle {
  /** Made by a device. */
  constructor(place: Home, device: Pointer) {
    super(
      place,
      (wasm, heap) => wasm._mote_hdr_create(device, heap.error),
      (wasm, _, self) => wasm._mote_hdr_destroy(self),
    );
  }

  /** Binds the frame, transparent and with a cleared depth buffer, and sets the viewport. */
  begin(width: number, height: number): void {
    if (this.disposed) return;
    this[call]((wasm, heap, self) =>
      heap.check(wasm._mote_hdr_begin(self, width, height, heap.error)),
    );
  }

  /** Binds the earlier framebuffer again, and blends the tone-mapped frame over it. */
  end({ exposure = 1, headroom = 1, knee = 0.75, whiten = 0.5 }: Tone = {}): void {
    if (this.disposed) return;
    const tone = Float32Array.of(exposure, headroom, knee, whiten);
    this[call]((wasm, heap, self) => wasm._mote_hdr_end(self, heap.put(tone)));
  }
}
