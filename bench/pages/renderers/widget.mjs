// <mote-viewer>, for what a visitor waits for. It has drawn its own frame by the time it is loaded.
import '../../../build/web/dist/mote.js';

export async function load({ url, splats, look, width, height }) {
  const viewer = Object.assign(document.createElement('mote-viewer'), { src: url, ...look });
  Object.assign(viewer.style, {
    width: `${width / devicePixelRatio}px`,
    height: `${height / devicePixelRatio}px`,
  });
  document.body.replaceChildren(viewer);
  await viewer.settled();
  if (viewer.info.count < 0.99 * splats)
    throw new Error(`it draws only ${viewer.info.count} splats on this device`);
  return { gl: viewer.shadowRoot.querySelector('canvas').getContext('webgl2'), render() {} };
}
