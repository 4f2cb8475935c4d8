// RDX and the layouts in it, written apart from Mote's C, since no peer reads the format.
import assert from 'node:assert/strict';
import { gunzipSync, gzipSync } from 'node:zlib';

const C0 = 0.28209479177387814;
const padded = (size) => Math.ceil(size / 16) * 16;
const pad = (bytes) => Buffer.concat([bytes], padded(bytes.length));
const words = (values) => Buffer.from(Uint32Array.from(values).buffer);
const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function elementSize(format) {
  const [, bits, count = 1] = format.match(/^[a-z]+(\d+)(?:x(\d+))?$/);
  return (bits / 8) * count;
}

/** Bytes of so many rows become bytes of so many columns. */
function transpose(bytes, rows) {
  const columns = bytes.length / rows;
  return Buffer.from(bytes).map((_, i) => bytes[(i % rows) * columns + Math.floor(i / rows)]);
}

function frame(magic, json, payloads) {
  const text = Buffer.from(JSON.stringify(json));
  const parts = [text, words(payloads.map((payload) => payload.length)), ...payloads];
  return Buffer.concat([
    Buffer.from(magic),
    words([text.length, payloads.length, 0]),
    ...parts.map(pad),
  ]);
}

function unframe(magic, bytes) {
  let at = 0;
  const take = (size) => {
    const part = bytes.subarray(at, at + padded(size));
    assert.ok(part.length === padded(size) && part.subarray(size).every((byte) => byte === 0));
    at += part.length;
    return part.subarray(0, size);
  };
  const start = take(16);
  assert.deepEqual([start.toString('latin1', 0, 4), start.readUInt32LE(12)], [magic, 0]);
  const json = JSON.parse(take(start.readUInt32LE(4)));
  const sizes = take(4 * start.readUInt32LE(8));
  const payloads = range(sizes.length / 4, (i) => take(sizes.readUInt32LE(4 * i)));
  return { json, payloads, size: at };
}

const formatsOf = (bundles) =>
  Object.values(bundles).flatMap(({ def }) => Object.entries(def.channels));

export const bundle = (channels, meta = {}) => ({
  def: { channels, packing: 1, serialize: true },
  meta,
});

/** Gives the header and then each chunk. `data` has each channel's bytes, by name. */
export function writeRdx({ count, chunkSize, meta, bundles, data }) {
  const chunks = range(Math.ceil(count / chunkSize), (c) => {
    const [start, end] = [c * chunkSize, Math.min((c + 1) * chunkSize, count)];
    const payloads = formatsOf(bundles).map(([name, format]) => {
      const size = elementSize(format);
      return gzipSync(transpose(data[name].subarray(start * size, end * size), end - start));
    });
    return frame('RDXC', { start, count: end - start }, payloads);
  });
  const sizes = chunks.map((chunk) => chunk.length);
  return [
    frame('RDXH', { version: 1, count, chunkSize, meta, bundles, chunks: sizes }, []),
    ...chunks,
  ];
}

/** Gives the header's JSON, with `data` added. */
export function readRdx(file) {
  const { json: header, size } = unframe('RDXH', file);
  const formats = formatsOf(header.bundles);
  let at = size;
  const chunks = header.chunks.map((listed, c) => {
    const chunk = unframe('RDXC', file.subarray(at));
    const start = c * header.chunkSize;
    assert.deepEqual(chunk.json, {
      start,
      count: Math.min(header.chunkSize, header.count - start),
    });
    assert.deepEqual([chunk.size, chunk.payloads.length], [listed, formats.length]);
    at += listed;
    return formats.map(([, format], i) =>
      transpose(gunzipSync(chunk.payloads[i]), elementSize(format)),
    );
  });
  assert.equal(at, file.length);
  const data = formats.map(([name], i) => [name, Buffer.concat(chunks.map((chunk) => chunk[i]))]);
  return { ...header, data: Object.fromEntries(data) };
}

function half(bits) {
  const [exponent, mantissa] = [(bits >> 10) & 31, bits & 1023];
  const size = exponent ? (1024 + mantissa) * 2 ** (exponent - 25) : mantissa * 2 ** -24;
  return bits >> 15 ? -size : size;
}

const rgbe = (word) =>
  range(
    3,
    (c) =>
      (((word >>> (24 + c)) & 1 ? -1 : 1) *
        ((word >>> (8 * c)) & 255) *
        2 ** ((word >>> 27) - 15)) /
      255,
  );

/** As w, x, y, z. */
function quaternion(u, v, top, halfAngle) {
  if (u === 0 && v === 0) return [1, 0, 0, 0];
  const [a, b] = [(2 * u) / top - 1, (2 * v) / top - 1];
  const z = 1 - Math.abs(a) - Math.abs(b);
  const axis = [...[a, b].map((t) => t - Math.max(-z, 0) * Math.sign(t)), z];
  return [Math.cos(halfAngle), ...axis.map((t) => (t / Math.hypot(...axis)) * Math.sin(halfAngle))];
}

function extSplat({ data }, i) {
  const [a, b] = [data.extA.subarray(16 * i), data.extB.subarray(16 * i)];
  const turn = b.readUInt32LE(12);
  return {
    center: range(3, (k) => a.readFloatLE(4 * k)),
    alpha: a[15] / 128,
    color: rgbe(b.readUInt32LE(0)),
    logScale: range(3, (k) => half(b.readUInt16LE(4 + 2 * k))),
    rotation: quaternion(
      turn & 1023,
      (turn >>> 10) & 1023,
      1023,
      (((turn >>> 20) / 4095) * Math.PI) / 2,
    ),
  };
}

function packedSplat({ data, bundles }, i) {
  const {
    rgbMin = 0,
    rgbMax = 1,
    lnScaleMin = -12,
    lnScaleMax = 9,
  } = bundles.packedSplats.meta.encoding;
  const p = data.packed.subarray(16 * i);
  return {
    center: range(3, (k) => half(p.readUInt16LE(4 + 2 * k))),
    alpha: p[3] / 255,
    color: range(3, (k) => rgbMin + (p[k] / 255) * (rgbMax - rgbMin)),
    logScale: range(3, (k) => lnScaleMin + ((p[12 + k] - 1) * (lnScaleMax - lnScaleMin)) / 254),
    rotation: quaternion(p[10], p[11], 255, ((p[15] / 255) * Math.PI) / 2),
  };
}

/** Value 3k + c is coefficient k of colour channel c. */
function shValues({ data, bundles }, i) {
  const sh = bundles.extSh ?? bundles.packedSh;
  if (!sh) return [];
  const run = Buffer.concat(
    Object.keys(sh.def.channels).map((name) => data[name].subarray(16 * i, 16 * i + 16)),
  );
  const { degree } = sh.meta;
  if (bundles.extSh)
    return range(degree * (degree + 2), (k) => rgbe(run.readUInt32LE(4 * k))).flat();
  return [0, 10, 26, 48].slice(0, degree).flatMap((start, band) => {
    const scale = run[start] && 2 ** ((run[start] - 192) / 16);
    return range(9 + 6 * band, (j) => (run.readInt8(start + 1 + j) * scale) / 127);
  });
}

/** The splats of an ext or packed table, as the columns of a PLY. */
export function rdxColumns(table) {
  const columns = {};
  for (let i = 0; i < table.count; i++) {
    const set = (name, value) => ((columns[name] ??= new Float32Array(table.count))[i] = value);
    const splat = (table.bundles.extSplats ? extSplat : packedSplat)(table, i);
    splat.center.forEach((value, k) => set('xyz'[k], value));
    splat.color.forEach((value, k) => set(`f_dc_${k}`, (value - 0.5) / C0));
    splat.logScale.forEach((value, k) => set(`scale_${k}`, value));
    splat.rotation.forEach((value, k) => set(`rot_${k}`, value));
    set('opacity', Math.log(splat.alpha / (1 - splat.alpha)));
    shValues(table, i).forEach((value, j, all) =>
      set(`f_rest_${((j % 3) * all.length) / 3 + Math.floor(j / 3)}`, value),
    );
  }
  return columns;
}
