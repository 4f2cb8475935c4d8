// Holds one renderer and times it. All that is timed is timed here, so that each is treated alike.
//
// A renderer is a module in renderers/ whose `load({ gl, url, look })` resolves, once the whole
// scene is on the GPU, to:
//   render(look)    its ordinary frame: take the order that has landed, start a sort, draw
//   pollSort()      whether that sort has ended; it may take the order now, and not in render
//   timeSort(look)  optional: one sort with no drawing; resolves to its milliseconds
import { createContext, deviceName, readPixels, takePixels } from './webgl.mjs';
import { until } from './until.mjs';

let gl, renderer, lastLook;

export async function open({ name, url, look, width, height }) {
  gl = createContext(width, height);
  const { load } = await import(`./renderers/${name}.mjs`);
  renderer = await load({ gl, url, look });
  return deviceName(gl);
}

function elapsedOnGpu(start) {
  readPixels(gl, 1, 1);
  return performance.now() - start;
}

// Only the wait for the sort is off the clock. It leaves no work to slow the next contender's turn.
export async function timeFrame(look) {
  let start = performance.now();
  renderer.render(look);
  const rendering = elapsedOnGpu(start);
  await until(() => {
    start = performance.now();
    return renderer.pollSort();
  });
  lastLook = look;
  return rendering + elapsedOnGpu(start);
}

export function timeSort(look) {
  return renderer.timeSort(look);
}

// The last frame again, now in its own order.
export function takePicture() {
  renderer.render(lastLook);
  return takePixels(gl);
}
