// A viewer on a canvas: it opens scenes, and asks for frames only while there is work to do.
import { type Camera, Engine, type Notice, type State } from './engine.js';
import type { LocalFile } from './files.js';
import { watchGestures } from './gestures.js';
import { watchPixelSize } from './size.js';
import { openSource } from './source.js';
import { streamInto } from './stream.js';

export interface Listener {
  onState(state: State): void;
  onNotice(notice: Notice): void;
}

export class Viewer {
  readonly #engine: Engine;
  readonly #canvas: HTMLCanvasElement;
  readonly #listener: Listener;
  #opening = new AbortController();
  #connecting = false;
  #frameRequested = false;
  #contextLost = false;

  /** Rejects with a message for people. */
  static async start(canvas: HTMLCanvasElement, camera: Camera, listener: Listener) {
    return new Viewer(await Engine.start(canvas, camera), canvas, listener);
  }

  private constructor(engine: Engine, canvas: HTMLCanvasElement, listener: Listener) {
    this.#engine = engine;
    this.#canvas = canvas;
    this.#listener = listener;
    watchGestures(canvas, {
      orbit: (dx, dy) => this.#change(() => engine.orbit(dx, dy)),
      pan: (dx, dy) => this.#change(() => engine.pan(dx, dy)),
      zoom: (factor) => this.#change(() => engine.zoom(factor)),
    });
    watchPixelSize(canvas, (width, height) => {
      // This clears the canvas, so draw again before the page is painted.
      Object.assign(canvas, { width, height });
      this.#update(true);
    });
    canvas.addEventListener('webglcontextlost', () => {
      this.#contextLost = true;
      this.#fail('The browser took the GPU away from this page. Reload it to go on.');
    });
  }

  /** Shows URLs and files as one scene, or with none the valley. Failures arrive as notices. */
  async open(parts: string[] | Promise<LocalFile[]>): Promise<void> {
    this.#opening.abort();
    const opening = (this.#opening = new AbortController());
    const { signal } = opening;
    try {
      this.#change(() => (this.#connecting = true));
      const sources = await Promise.all((await parts).map((part) => openSource(part, signal)));
      signal.throwIfAborted();
      this.#connecting = false;
      this.#engine.beginScene();
      if (sources.length === 0) this.#engine.addValley();
      await Promise.all(sources.map((source) => streamInto(this.#engine, source, signal)));
    } catch (error) {
      if (signal.aborted) return;
      opening.abort();
      this.#connecting = false;
      this.#engine.cancelScene();
      this.#fail((error as Error).message);
    } finally {
      this.#requestFrame();
    }
  }

  #fail(message: string): void {
    this.#listener.onNotice({ kind: 'error', message });
  }

  #change(change: () => void): void {
    change();
    this.#requestFrame();
  }

  #requestFrame(): void {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      this.#update(false);
    });
  }

  #update(force: boolean): void {
    if (this.#contextLost) return;
    const state = this.#engine.update(this.#canvas.width, this.#canvas.height, force);
    if (this.#connecting) Object.assign(state, { busy: true, loading: true, progress: 0 });
    if (state.busy) this.#requestFrame();
    for (const notice of this.#engine.notices()) this.#listener.onNotice(notice);
    this.#listener.onState(state);
  }
}
