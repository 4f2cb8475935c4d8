// Through the JavaScript API, as a page with a loop of its own would.
import { Cloud, Device } from '../../../build/web/dist/mote.js';

const QUALITIES = {
  matched: 'exact',
  default: 'balanced',
  fast: 'fast',
  'constant shader': 'exact',
};

function flattenFragments(gl) {
  const shaderSource = gl.shaderSource.bind(gl);
  gl.shaderSource = (shader, source) => {
    const flat = source.replace(
      /void main\(\)\s*\{\s*float squared[^]*/,
      'void main() { premultiplied = vec4(0.01); }',
    );
    shaderSource(shader, flat);
  };
}

export async function load({ createContext, url, look: firstLook, settings, width, height }) {
  const gl = createContext();
  if (settings === 'constant shader') flattenFragments(gl);
  const device = await Device.create(gl, { ownsGl: true });
  let isSorted;
  // The peers send a whole order in one frame too.
  const renderer = device.createRenderer({
    uploadBudget: Infinity,
    onRedraw: () => (isSorted = true),
  });
  const cloud = await Cloud.load(url);
  renderer.set({ quality: QUALITIES[settings] ?? QUALITIES.default });
  renderer.setCollection(device.createCollection([device.createObject({ cloud })]));
  cloud.dispose();
  await renderer.settle({ ...firstLook, width, height });

  function render(look) {
    isSorted = renderer.prepare({ ...look, width, height }).settled;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 1]);
    renderer.draw();
  }

  return { gl, metric: 'distance', render, pollSort: () => isSorted };
}
