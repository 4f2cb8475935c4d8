import createModule from '../../../build/web/bench/contender.mjs';
import { until } from '../until.mjs';

const STAGING_BYTES = 1 << 20;

export async function load({ gl, url, look: firstLook }) {
  const wasm = await createModule();
  const staging = wasm._malloc(STAGING_BYTES);

  function check(ok) {
    if (!ok) throw new Error(wasm.UTF8ToString(wasm._contender_error()));
  }

  function feed(bytes) {
    for (let start = 0; start < bytes.length; start += STAGING_BYTES) {
      const piece = bytes.subarray(start, start + STAGING_BYTES);
      wasm.writeArrayToMemory(piece, staging);
      check(wasm._contender_feed(staging, piece.length));
    }
  }

  function aim({ eye, target, up, fov }) {
    const look = Float64Array.of(...eye, ...target, ...up, fov);
    wasm.writeArrayToMemory(new Uint8Array(look.buffer), staging);
    wasm._contender_aim(staging, gl.canvas.width, gl.canvas.height);
  }

  function render(look) {
    aim(look);
    check(wasm._contender_prepare());
    wasm._contender_draw();
  }

  // Preparing for the same camera does nothing but upload an order that has landed.
  function pollSort() {
    check(wasm._contender_prepare());
    return wasm._contender_is_settled();
  }

  function timeSort(look) {
    aim(look);
    return wasm._contender_time_sort();
  }

  check(wasm._contender_begin());
  for await (const bytes of (await fetch(url)).body) feed(bytes);
  check(wasm._contender_finish());
  aim(firstLook);
  await until(pollSort);
  return { render, pollSort, timeSort };
}
