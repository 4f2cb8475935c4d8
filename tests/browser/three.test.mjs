// Splats among three.js meshes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageWith, useSite } from './page.mjs';

const open = useSite({});
const IMPORTS =
  '<script type="importmap">{ "imports": { "three": "./examples/three/three.module.js" } }</script>';

/** A red splat at a depth of 50, and a green wall. Gives the middle pixel after each change. */
async function pixelsSeen(logarithmicDepthBuffer) {
  const THREE = await import('three');
  const { Cloud } = await import('/mote.js');
  const { SplatLayer, Splats } = await import('/mote-three.js');
  const renderer = new THREE.WebGLRenderer({ logarithmicDepthBuffer });
  renderer.setSize(33, 33);
  const camera = new THREE.PerspectiveCamera(50, 1, 1, 1e6);
  const splats = new Splats(
    await Cloud.fromSplats(Float32Array.of(0, 0, 0, 9, 9, 9, 0, 0, 0, 1, 1, 0, 0, 0.5)),
  );
  const holder = new THREE.Group().add(splats);
  const wall = new THREE.Mesh(
    new THREE.PlaneGeometry(99, 99),
    new THREE.MeshBasicMaterial({ color: 'lime' }),
  );
  const layer = await SplatLayer.create(renderer);
  const scene = new THREE.Scene().add(layer, holder, wall);
  const pixels = [];
  for (const change of [
    () => [(holder.position.z = -50), (wall.position.z = -50.1)],
    () => (wall.position.z = -49.9),
    () => (splats.position.z = 0.2),
    () => scene.add(new Splats(splats.cloud).translateZ(-40)),
    () => (holder.visible = false),
    () => layer.dispose(),
  ]) {
    change();
    do {
      await new Promise(requestAnimationFrame);
      renderer.render(scene, camera);
    } while (!layer.settled);
    const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
    gl.readPixels(16, 16, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    pixels.push([...pixel.subarray(0, 2)].map((value) => Math.round(value / 63.75)));
  }
  return pixels;
}

for (const isLogarithmic of [false, true]) {
  test(`a mesh hides the splats behind it and no others (logarithmic: ${isLogarithmic})`, async (t) => {
    const { page } = await open(t, pageWith('', IMPORTS), { settle: false });
    // Red and green, in quarters.
    assert.deepEqual(await page.evaluate(pixelsSeen, isLogarithmic), [
      [2, 2],
      [0, 4],
      [2, 2],
      [3, 1],
      [2, 2],
      [0, 4],
    ]);
  });
}
