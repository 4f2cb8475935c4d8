// Clouds: splats in memory. They are loaded and written on workers.
import { buffersOf, pack, type Parcel, unpack } from '../wasm/parcel.js';
import type { Pointer } from '../wasm/shared.js';
import { call, Handle, home, indexIn, refuse, type Use, type Vector } from './handle.js';
import { getRuntime, type Runtime } from './runtime.js';
import { type JobOptions, runFileJob } from './workers.js';

const LAYOUTS = ['ext', 'cov', 'packed'] as const;
const SH_CODECS = ['ext', 'packed'] as const;

/** The floats of a splat: centre 3, scales 3, quaternion (x, y, z, w), colour 3, opacity. */
const SPLAT_FLOATS = 14;

export type Source = string | URL | Blob | ArrayBuffer | Uint8Array<ArrayBuffer>;

export interface LoadOptions
  extends JobOptions, Pick<RequestInit, 'headers' | 'credentials' | 'cache'> {
  /** For messages, and to tell a format that has no signature. Default: the URL's or the file's. */
  name?: string;
  /** For a local file of several parts: the others, by their paths from its folder. */
  beside?: ReadonlyMap<string, Blob>;
  /** From 0 to 1, and never falling. */
  onProgress?: (fraction: number) => void;
  layout?: (typeof LAYOUTS)[number];
  shCodec?: (typeof SH_CODECS)[number];
  skipSh?: boolean;
  keepPalette?: boolean;
  keepTree?: boolean;
}

export type Format = 'ply' | 'compressed.ply' | 'spz' | 'sog' | 'glb' | 'splat' | 'rad' | 'rdx';

export interface WriteOptions extends JobOptions {
  /** Of SPZ: 2, 3 (the default) or 4. */
  version?: number;
  /** Compressed PLY and SOG otherwise sort by position. */
  keepOrder?: boolean;
}

export interface CloudInfo {
  format: string;
  version: number;
  count: number;
  shDegree: number;
  antialiased: boolean;
  hasTree: boolean;
  /** Such as "RDF": the directions of +x, +y and +z. */
  axes: string;
  up: Vector;
  /** A sphere around most of the splats, which far outliers do not move. */
  bulk: { center: Vector; radius: number };
}

function fileName(url: URL): string {
  const name = url.pathname.slice(url.pathname.lastIndexOf('/') + 1) || url.href;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function locate(source: Source): { from: string | Blob; name: string } {
  if (source instanceof Blob)
    return { from: source, name: source instanceof File ? source.name : 'input' };
  if (typeof source !== 'string' && !(source instanceof URL))
    return { from: new Blob([source]), name: 'input' };
  const base = self.document?.baseURI ?? location.href;
  if (!URL.canParse(source, base)) throw refuse(`${String(source)} is not a URL`);
  const url = new URL(source, base);
  return { from: url.href, name: fileName(url) };
}

export class Cloud extends Handle {
  readonly info: CloudInfo;

  /** Reads any format, told by its content. */
  static async load(source: Source, options: LoadOptions = {}): Promise<Cloud> {
    const { from, name } = locate(source);
    const { signal, credentials, cache, skipSh, keepPalette, keepTree } = options;
    const [runtime, parcel] = await Promise.all([
      getRuntime(),
      runFileJob<Parcel>({
        ...options,
        request: {
          kind: 'load',
          from,
          name: options.name ?? name,
          beside: options.beside,
          fetching: { headers: [...new Headers(options.headers)], credentials, cache },
          layout: indexIn(LAYOUTS, options.layout ?? 'ext'),
          shCodec: indexIn(SH_CODECS, options.shCodec ?? 'ext'),
          flags: (skipSh ? 1 : 0) | (keepPalette ? 2 : 0) | (keepTree ? 4 : 0),
        },
      }),
    ]);
    const loaded = await unpack(runtime.heap, parcel, signal);
    const cloud = new Cloud(runtime, () => loaded);
    options.onProgress?.(1);
    return cloud;
  }

  /** Each splat is 14 floats: centre, scales, a quaternion (x, y, z, w), colour and opacity. */
  static async fromSplats(splats: Float32Array, { antialiased = false } = {}): Promise<Cloud> {
    const count = splats.length / SPLAT_FLOATS;
    if (!(splats instanceof Float32Array) || !Number.isInteger(count)) {
      throw refuse(`splats are a Float32Array of ${SPLAT_FLOATS} numbers each`);
    }
    return new Cloud(await getRuntime(), (wasm, heap) =>
      wasm._mote_js_cloud_create(heap.put(splats), count, antialiased),
    );
  }

  private constructor(runtime: Runtime, create: Use<Pointer>) {
    super({ runtime, context: 0 }, create, (wasm, _, self) => wasm._mote_cloud_release(self));
    this.info = this[call]((wasm, heap, self) => {
      const numbers = heap.room(13 * 8);
      const format = heap.text(wasm._mote_js_cloud_facts(self, numbers));
      const [count, shDegree, version, antialiased, hasTree, axes, ...rest] = heap.doubles(
        numbers,
        13,
      );
      return {
        format,
        version,
        count,
        shDegree,
        antialiased: antialiased !== 0,
        hasTree: hasTree !== 0,
        axes: heap.text(wasm._mote_axes_name(axes)),
        up: [rest[0], rest[1], rest[2]],
        bulk: { center: [rest[3], rest[4], rest[5]], radius: rest[6] },
      };
    });
  }

  /** As `fromSplats` takes them. */
  splats(first = 0, count = this.info.count - first): Float32Array {
    if (![first, count].every((n) => Number.isInteger(n) && n >= 0 && n <= this.info.count)) {
      throw refuse(`there are ${this.info.count} splats`);
    }
    return this[call]((wasm, heap, self) => {
      const size = 4 * SPLAT_FLOATS * count;
      const splats = heap.room(size);
      heap.check(wasm._mote_js_cloud_splats(self, first, count, splats));
      return new Float32Array(heap.bytes(splats, size).slice().buffer);
    });
  }

  /** The worker gets a copy, so the cloud stays whole whatever becomes of the write. */
  async write(format: Format, options: WriteOptions = {}): Promise<Blob> {
    const { version = 0, keepOrder = false } = options;
    options.signal?.throwIfAborted();
    const { heap } = this[home].runtime;
    const held = this[call]((wasm, _, self) => wasm._mote_cloud_retain(self));
    const parcel = await pack(heap, held).finally(() => heap.wasm._mote_cloud_release(held));
    const request = { kind: 'write', parcel, format, version, keepOrder } as const;
    return runFileJob<Blob>({ ...options, request, transfer: buffersOf(parcel) });
  }
}
