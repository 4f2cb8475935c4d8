// Feeds a source to the decoder, no faster than it decodes, so that memory stays bounded.
import { type Engine, PIECE_BYTES } from './engine.js';
import type { Source } from './source.js';

const FULL_WAIT_MS = 4;

/** Adds the source to the scene at once, and resolves when the decoder wants no more of it. */
export async function streamInto(engine: Engine, source: Source, signal: AbortSignal) {
  const stream = engine.addStream(source.name, source.size);
  const state = () => (signal.aborted ? 'closed' : engine.streamState(stream));
  const reader = source.bytes.getReader();
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new Error(`${source.name}: it could not be read to its end`);
    });
    if (done) break;
    for (let start = 0; start < value.length; start += PIECE_BYTES) {
      while (state() === 'full') await new Promise((wake) => setTimeout(wake, FULL_WAIT_MS));
      if (state() === 'closed') return reader.cancel();
      engine.push(stream, value.subarray(start, start + PIECE_BYTES));
    }
  }
  if (!signal.aborted) engine.endStream(stream);
}
