// The cube, as the widget's tests serve it and as `mote render` draws it.
import { workspace } from '../cli/mote.mjs';
import { cubePly } from '../support/scenes.mjs';

export const FRONT = 'eye="0,0,4" target="0,0,0" up="0,1,0"';
export const CUBE = `<mote-viewer src="cube.ply" ${FRONT}></mote-viewer>`;

export const sendCube = (options) => (request, response) => response.end(cubePly(options));

/** From the front, unless the options say otherwise. */
export function drawnCube(t, options = '', cube = cubePly()) {
  const view = '--size 320x240 --eye 0,0,4 --target 0,0,0 --up 0,1,0';
  return workspace(t, { 'cube.ply': cube }).render(`cube.ply ${view} ${options}`);
}
