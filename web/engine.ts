// The C viewer as an object: this file alone handles pointers and the numbers of C enums.
import createWasm, { type Pointer, type Wasm } from './mote-wasm.js';

export type Vector = [x: number, y: number, z: number];

/** In the file's coordinates. What is left out comes from the scene. */
export interface Camera {
  eye?: Vector;
  target?: Vector;
  up?: Vector;
  /** Vertical, in degrees. */
  fov?: number;
}

export interface State {
  /** Loading, uploading or sorting. */
  busy: boolean;
  loading: boolean;
  /** From 0 to 1. */
  progress: number;
  splats: number;
}

export interface Notice {
  kind: 'warning' | 'error';
  message: string;
}

/** The most that one push takes, which keeps the page's tasks short. */
export const PIECE_BYTES = 1 << 20;

const MAX_THREADS = 8;
const CANVAS_TARGET = '!mote';
const CHOICE = { eye: 0, target: 1, up: 2, fov: 3 };
const FLAG = { busy: 1, loading: 2 };
const NOTICE_KINDS = [undefined, 'warning', 'error'] as const;
const STREAM_STATES = ['open', 'full', 'closed'] as const;

export class Engine {
  readonly #wasm: Wasm;
  readonly #web: Pointer;
  readonly #viewer: Pointer;
  readonly #piece: Pointer;

  /** Rejects with a message for people. */
  static async start(canvas: HTMLCanvasElement, camera: Camera): Promise<Engine> {
    if (!crossOriginIsolated) {
      throw new Error(
        'This page is not cross-origin isolated, so it cannot use threads. Serve it over HTTPS or ' +
          'from localhost, with the headers “Cross-Origin-Opener-Policy: same-origin” and ' +
          '“Cross-Origin-Embedder-Policy: require-corp”.',
      );
    }
    const threads = Math.min(navigator.hardwareConcurrency, MAX_THREADS);
    return new Engine(await createWasm({ workers: threads + 1 }), canvas, camera, threads);
  }

  private constructor(wasm: Wasm, canvas: HTMLCanvasElement, camera: Camera, threads: number) {
    this.#wasm = wasm;
    this.#web = wasm._mote_web_create();
    this.#piece = wasm._malloc(PIECE_BYTES);
    for (const part of ['eye', 'target', 'up'] as const) {
      if (camera[part]) wasm._mote_web_choose(this.#web, CHOICE[part], ...camera[part]);
    }
    if (camera.fov) wasm._mote_web_choose(this.#web, CHOICE.fov, camera.fov, 0, 0);
    wasm.specialHTMLTargets[CANVAS_TARGET] = canvas;
    this.#viewer = this.#withString(CANVAS_TARGET, (target) =>
      wasm._mote_web_start(this.#web, target, threads),
    );
    if (!this.#viewer) throw new Error(this.#message());
  }

  beginScene(): void {
    this.#wasm._mote_viewer_begin_scene(this.#viewer);
  }

  /** Drops a scene that is still loading, and leaves the old one on show. */
  cancelScene(): void {
    this.beginScene();
  }

  addValley(): void {
    this.#wasm._mote_viewer_add_valley(this.#viewer);
  }

  addStream(name: string, size: number): number {
    return this.#withString(name, (text) =>
      this.#wasm._mote_viewer_add_stream(this.#viewer, text, BigInt(size)),
    );
  }

  streamState(stream: number): (typeof STREAM_STATES)[number] {
    return STREAM_STATES[this.#wasm._mote_viewer_stream_state(this.#viewer, stream)];
  }

  push(stream: number, piece: Uint8Array): void {
    this.#wasm.writeArrayToMemory(piece, this.#piece);
    this.#wasm._mote_viewer_stream_push(this.#viewer, stream, this.#piece, piece.length);
  }

  endStream(stream: number): void {
    this.#wasm._mote_viewer_stream_end(this.#viewer, stream);
  }

  /** The file that the stream's decoder is waiting for. */
  wantedPath(stream: number): string | undefined {
    const path = this.#wasm._mote_viewer_wanted_path(this.#viewer, stream);
    return path ? this.#wasm.UTF8ToString(path) : undefined;
  }

  pushWanted(stream: number, piece: Uint8Array): void {
    this.#wasm.writeArrayToMemory(piece, this.#piece);
    this.#wasm._mote_viewer_wanted_push(this.#viewer, stream, this.#piece, piece.length);
  }

  endWanted(stream: number, failure: string | void): void {
    const end = (text: Pointer) => this.#wasm._mote_viewer_wanted_end(this.#viewer, stream, text);
    if (failure) this.#withString(failure, end);
    else end(0);
  }

  orbit(dx: number, dy: number): void {
    this.#wasm._mote_viewer_orbit(this.#viewer, dx, dy);
  }

  pan(dx: number, dy: number): void {
    this.#wasm._mote_viewer_pan(this.#viewer, dx, dy);
  }

  zoom(factor: number): void {
    this.#wasm._mote_viewer_zoom(this.#viewer, factor);
  }

  update(width: number, height: number, force: boolean): State {
    const flags = this.#wasm._mote_web_update(this.#web, width, height, force);
    return {
      busy: (flags & FLAG.busy) !== 0,
      loading: (flags & FLAG.loading) !== 0,
      progress: this.#wasm._mote_web_progress(this.#web),
      splats: this.#wasm._mote_web_splats(this.#web),
    };
  }

  *notices(): Generator<Notice> {
    let kind;
    while ((kind = NOTICE_KINDS[this.#wasm._mote_web_next_notice(this.#web)])) {
      yield { kind, message: this.#message() };
    }
  }

  #message(): string {
    return this.#wasm.UTF8ToString(this.#wasm._mote_web_message(this.#web));
  }

  #withString<T>(text: string, use: (text: Pointer) => T): T {
    const pointer = this.#wasm.stringToNewUTF8(text);
    const result = use(pointer);
    this.#wasm._free(pointer);
    return result;
  }
}
