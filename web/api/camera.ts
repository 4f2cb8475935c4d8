// Cameras: see mote/camera.h.
import type { Heap } from '../wasm/heap.js';
import type { RenderWasm } from '../wasm/mote-plain.js';
import type { Pointer } from '../wasm/module.js';
import { checkMatrix, type Matrix, type Vector } from './handle.js';

export interface Eye {
  /** From the world to the eye, which looks down -z. */
  view: Matrix;
  projection: Matrix;
  width: number;
  height: number;
}

/** A perspective camera at `eye`. */
export interface Look {
  eye: Vector;
  /** Default: the origin. */
  target?: Vector;
  /** Default: +y. */
  up?: Vector;
  /** Vertical, in degrees. Default: 50. */
  fov?: number;
  width: number;
  height: number;
}

export interface Stereo {
  /** The head's, which SH and the sort follow. */
  view: Matrix;
  eyes: readonly [Eye, Eye];
}

export type Camera = (Eye | Look | Stereo) & {
  /** The projections map depth to 0..1, and not to -1..1. */
  zeroToOne?: boolean;
  /** For a logarithmic depth buffer. three.js has offset 1 and near 0. */
  logDepth?: { offset: number; near: number; far: number };
  /** Any value. Cameras that take turns need one each, and so get a view each. */
  key?: unknown;
};

const NO_MATRIX = new Float64Array(16);

const numbersOf = ({ view, projection = NO_MATRIX, width = 0, height = 0 }: Partial<Eye>) => [
  ...checkMatrix(view ?? NO_MATRIX),
  ...checkMatrix(projection),
  width,
  height,
];

function eyeOf(heap: Heap<RenderWasm>, look: Look): Eye {
  const { eye, target = [0, 0, 0], up = [0, 1, 0], fov = 50, width, height } = look;
  const numbers = [eye, target, up].flatMap(([x, y, z]) => [x, y, z]);
  const camera = heap.wasm._mote_js_camera_from_look(
    heap.putDoubles([...numbers, fov]),
    width,
    height,
  );
  const matrices = heap.doubles(camera, 32);
  return { view: matrices.slice(0, 16), projection: matrices.slice(16), width, height };
}

/** The result lasts until the next camera is put. */
export function putCamera(heap: Heap<RenderWasm>, camera: Camera, through: Pointer): Pointer {
  const head = 'eye' in camera ? eyeOf(heap, camera) : camera;
  const eyes = 'eyes' in camera ? camera.eyes : undefined;
  const { offset = 0, near = 0, far = 0 } = camera.logDepth ?? {};
  const rest = [eyes ? 1 : 0, camera.zeroToOne ? 1 : 0, offset, near, far];
  const numbers = [head, eyes?.[0] ?? {}, eyes?.[1] ?? {}].flatMap(numbersOf);
  return heap.wasm._mote_js_camera(heap.putDoubles([...numbers, ...rest]), through);
}
