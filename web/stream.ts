// Feeds a source to the decoder, no faster than it decodes, so that memory stays bounded, and
// fetches the files that the decoder finds named in it.
import { type Engine, PIECE_BYTES } from './engine.js';
import type { Bytes, Source } from './source.js';

const pause = () => new Promise((wake) => setTimeout(wake, 4));

/** Leaving the loop early cancels the download. */
async function* pieces(bytes: Bytes): AsyncGenerator<Uint8Array> {
  const reader = bytes.getReader();
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(() => {
        throw new Error('it could not be read to its end');
      });
      if (done) return;
      for (let start = 0; start < value.length; start += PIECE_BYTES) {
        yield value.subarray(start, start + PIECE_BYTES);
      }
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Adds the source to the scene at once, and resolves when the decoder wants no more. */
export async function streamInto(engine: Engine, source: Source, signal: AbortSignal) {
  const stream = engine.addStream(source.name, source.size);
  const state = () => (signal.aborted ? 'closed' : engine.streamState(stream));

  async function feed() {
    for await (const piece of pieces(source.bytes)) {
      while (state() === 'full') await pause();
      if (state() === 'closed') return;
      engine.push(stream, piece);
    }
    if (!signal.aborted) engine.endStream(stream);
  }

  async function answer(path: string) {
    for await (const piece of pieces(await source.beside(path))) {
      if (state() === 'closed') return;
      engine.pushWanted(stream, piece);
    }
  }

  async function runErrands() {
    while (state() !== 'closed') {
      const path = engine.wantedPath(stream);
      if (path === undefined) await pause();
      else {
        const failure = await answer(path).catch((error: Error) => error.message);
        engine.endWanted(stream, failure);
      }
    }
  }

  await Promise.all([feed(), runErrands()]).catch((error: Error) => {
    throw new Error(`${source.name}: ${error.message}`);
  });
}
