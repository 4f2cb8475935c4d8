// One file on its way from a worker, piece by piece, into a part of the viewer's scene.
import { type CloudInfo, infoOf } from '../api/cloud.js';
import type { Matrix } from '../api/handle.js';
import { runFileJob } from '../api/workers.js';
import { MoteError, type Status } from '../wasm/heap.js';
import type { Pointer } from '../wasm/module.js';
import { nextTask, type Parcel, unpack } from '../wasm/parcel.js';
import type { Input } from '../workers/messages.js';
import type { Engine } from './engine.js';

const IN_PIECES = 8;

export interface Wanted {
  /** A file with the same key and address is the same file. */
  key: object;
  input: Input;
  matrix: Matrix;
}

export interface LoadListener {
  /** Resolves once there is a GPU to load into. */
  engine(): Promise<Engine>;
  beforePiece(): void;
  onChange(): void;
  onWarning(message: string): void;
  onFailure(error: MoteError): void;
}

export class Load {
  state: 'loading' | 'loaded' | 'failed' | 'stopped' = 'loading';
  progress = 0;
  /** Of the pieces so far. */
  info?: CloudInfo;
  error?: MoteError;
  part: Pointer = 0;
  #engine?: Engine;
  readonly #stopping = new AbortController();

  constructor(
    public wanted: Wanted,
    readonly listener: LoadListener,
  ) {
    this.#run().then(
      () => this.#end('loaded'),
      (error: Error) => this.#fail(error),
    );
  }

  async #run(): Promise<void> {
    const { listener } = this;
    let pieces = Promise.resolve();
    await runFileJob({
      request: { kind: 'load', input: this.wanted.input, layout: 0, shCodec: 0, flags: IN_PIECES },
      signal: this.#stopping.signal,
      onWarning: (message) => listener.onWarning(message),
      onProgress: (fraction) => {
        this.progress = Math.min(fraction, 0.99);
        listener.onChange();
      },
      onCloud: (parcel) => {
        pieces = pieces.then(() => this.#add(parcel)).catch((error: Error) => this.#fail(error));
      },
    }).finally(() => pieces);
  }

  async #add(parcel: Parcel): Promise<void> {
    const { signal } = this.#stopping;
    const engine = await this.listener.engine();
    const { heap } = engine.runtime;
    signal.throwIfAborted();
    const cloud = await unpack(heap, parcel, signal);
    try {
      signal.throwIfAborted();
      this.listener.beforePiece();
      this.#engine = engine;
      if (!this.part) engine.placePart((this.part = engine.addPart()), this.wanted.matrix);
      engine.addPiece(this.part, cloud);
      const info = infoOf(engine.runtime, cloud);
      this.info = { ...info, count: info.count + (this.info?.count ?? 0) };
    } finally {
      heap.wasm._mote_cloud_release(cloud);
    }
    while (!signal.aborted && engine.upload()) await nextTask();
    this.listener.onChange();
  }

  #end(state: Load['state']): void {
    if (this.state !== 'loading') return;
    this.state = state;
    this.progress = 1;
    this.#stopping.abort();
    if (this.error) this.listener.onFailure(this.error);
    if (state !== 'stopped') this.listener.onChange();
  }

  #fail({ message, status = 'io' }: Pick<Error, 'message'> & { status?: Status }): void {
    if (this.state !== 'loading') return;
    const prefix = `${this.wanted.input.name}: `;
    const rest = this.info
      ? `. Only its first ${this.info.count.toLocaleString()} splats are shown.`
      : '';
    this.error = new MoteError(status, (message.startsWith(prefix) ? '' : prefix) + message + rest);
    this.#end('failed');
  }

  place(wanted: Wanted): void {
    const hasMoved = Array.from(wanted.matrix).some((x, i) => x !== this.wanted.matrix[i]);
    this.wanted = wanted;
    if (this.part && hasMoved) this.#engine!.placePart(this.part, wanted.matrix);
  }

  /** What has come stays on show. */
  stop(): void {
    this.#end('stopped');
  }

  remove(): void {
    this.stop();
    if (this.part) this.#engine!.removePart(this.part);
    this.part = 0;
  }
}
