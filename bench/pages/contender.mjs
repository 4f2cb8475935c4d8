// Holds one renderer and times it. All that is timed is timed here, so that each is treated alike.
//
// A renderer is a module in renderers/ whose `load({ createContext, url, look, settings })` resolves,
// once the scene is on the GPU and sorted, to:
//   gl            its context
//   metric        'distance' or 'depth': what it sorts by
//   render(look)  its ordinary frame: take the order that has landed, start a sort, draw
//   pollSort()    whether that sort has ended
//   isBehind()    optional: whether the last frame still lacked a part of its order
//   sortDraws     optional: the draw calls that its sort depends on
import { meters } from './meters.mjs';
import { until } from './until.mjs';
import { createContext, deviceName, readPixels } from './webgl.mjs';

const DRAWS = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];

let load, renderer;

function elapsedOnGpu(start) {
  readPixels(renderer.gl, 1, 1);
  return performance.now() - start;
}

/** A browser that is in use has its GPU process running. A renderer's script is off the clock too. */
export async function warmUp(module) {
  ({ load } = await import(`./renderers/${module}.mjs`));
  readPixels(new OffscreenCanvas(1, 1).getContext('webgl2'), 1, 1);
  await new Promise((resolve) => setTimeout(resolve, 700));
}

/** From the request for the scene to the first complete frame. */
export async function open({ url, splats, look, settings, width, height }) {
  const start = performance.now();
  renderer = await load({
    createContext: () => createContext(width, height),
    url,
    splats,
    look,
    settings,
    width,
    height,
  });
  await until(() => (renderer.render(look), meters.triangles > 0), 1);
  return {
    firstFrameMs: elapsedOnGpu(start),
    device: deviceName(renderer.gl),
    gpuBytes: meters.peakGpuBytes,
  };
}

/** Only the wait for the sort is off the clock. It leaves no work to slow the next one's turn. */
export async function timeFrame(look) {
  meters.uploaded = 0;
  const start = performance.now();
  renderer.render(look);
  const scriptMs = performance.now() - start;
  const frameMs = elapsedOnGpu(start);
  await until(renderer.pollSort);
  elapsedOnGpu();
  return { frameMs, scriptMs, uploaded: meters.uploaded };
}

/** What a turn costs the page's thread with no renderer in it. */
export function idle() {
  return elapsedOnGpu() + elapsedOnGpu();
}

/** Frames one after another, with no wait for a sort. */
export async function timeRun(looks) {
  const times = [];
  for (const look of looks) {
    const start = performance.now();
    renderer.render(look);
    times.push(elapsedOnGpu(start));
    await new Promise(setTimeout);
  }
  await until(renderer.pollSort);
  return times;
}

async function catchUp(look) {
  while (renderer.isBehind?.()) {
    await until(renderer.pollSort, 1);
    renderer.render(look);
  }
}

/** Until the order is on the GPU. Draws are left out, since on a software rasteriser they hide it. */
export async function timeOrder(look) {
  meters.skipped = DRAWS.filter((name) => !renderer.sortDraws?.includes(name));
  const start = performance.now();
  renderer.render(look);
  await until(renderer.pollSort, 1);
  renderer.render(look);
  await catchUp(look);
  const orderMs = elapsedOnGpu(start);
  await until(renderer.pollSort);
  meters.skipped = [];
  return { orderMs };
}

export function timeCopy(count) {
  const [from, to] = [0, 1].map((value) => new Uint32Array(count).fill(value + 1));
  const start = performance.now();
  to.set(from);
  return performance.now() - start;
}

/** The last frame again, now in its own order, against the reference for that order. */
export async function takePicture({ look, references }) {
  const { gl } = renderer;
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const reference = await createImageBitmap(
    await (await fetch(references[renderer.metric])).blob(),
  );
  meters.skipped = DRAWS.filter((name) => /Instanced/.test(name));
  await catchUp(look);
  meters.skipped = [];
  Object.assign(meters, { triangles: 0, fragments: 0 });
  renderer.render(look);
  const { triangles, fragments } = meters;
  meters.fragments = undefined;
  const drawn = readPixels(gl, width, height);
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext(
    '2d',
  );
  context.drawImage(reference, 0, 0);
  const image = context.getImageData(0, 0, width, height);
  let squares = 0;
  for (let i = 0; i < drawn.length; i++) {
    if (i % 4 === 3) continue;
    const value = drawn[i + 4 * width * (height - 1 - 2 * Math.floor(i / (4 * width)))];
    squares += (image.data[i] - value) ** 2;
    image.data[i] = value;
  }
  context.putImageData(image, 0, 0);
  const decibels = 10 * Math.log10((255 ** 2 * 3 * width * height) / squares);
  await until(renderer.pollSort);
  return {
    triangles,
    fragments,
    decibels,
    picture: context.canvas.toDataURL(),
    gpuBytes: meters.peakGpuBytes,
  };
}
