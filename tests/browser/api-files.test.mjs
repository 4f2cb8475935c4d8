// The JavaScript API's loading and writing.
/* global mote, stage, refusal */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { assertClose, plyColumns } from '../peers/peers.mjs';
import { cubePly } from '../support/scenes.mjs';
import { useApi } from './api.mjs';

const folder = mkdtempSync(join(tmpdir(), 'mote-'));
after(() => rmSync(folder, { recursive: true }));
const run = (words) =>
  execFileSync(process.env.MOTE, words.split(' '), { cwd: folder, stdio: 'pipe' });
const cube = cubePly({ side: 30 });
writeFileSync(join(folder, 'cube.ply'), cube);
run('convert cube.ply set.rdx --split');
run('demo valley.ply --splats 10k --sh 2');
run('convert valley.ply valley.sog');

let heldRequests = 0;
const guarded = (name) => (request, response) => {
  const isKnown = request.headers.authorization === 'Bearer key';
  response.writeHead(isKnown ? 200 : 403).end(isKnown ? readFileSync(join(folder, name)) : '');
};

const refusingCookies = (name) => (request, response) =>
  response.writeHead(request.headers.cookie ? 400 : 200).end(readFileSync(join(folder, name)));

const inPage = useApi({
  '/files/': folder,
  '/private/set.rdx': guarded('set.rdx'),
  '/private/set-0.rdx': guarded('set-0.rdx'),
  '/shy/set.rdx': refusingCookies('set.rdx'),
  '/shy/set-0.rdx': refusingCookies('set-0.rdx'),
  '/cookie.ply': (request, response) =>
    response.writeHead(request.headers.cookie ? 200 : 401).end(cube),
  '/held.ply': (request, response) => {
    heldRequests++;
    response.writeHead(200, { 'Content-Length': cube.length }).write(cube.subarray(0, 1e6));
  },
});

test('a cloud that is loaded and written on workers is the file, within its layout', async () => {
  const [info, fractions, text] = await inPage('workers', async () => {
    const fractions = [];
    const cloud = await mote.Cloud.load('files/cube.ply', { onProgress: (f) => fractions.push(f) });
    const bytes = new Uint8Array(await (await cloud.write('ply')).arrayBuffer());
    return [cloud.info, fractions, btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join(''))];
  });
  assert.deepEqual(
    [info.format, info.count, info.axes, info.up],
    ['ply', 27000, 'RDF', [0, -1, 0]],
  );
  assert.deepEqual(
    fractions,
    fractions.toSorted((a, b) => a - b),
  );
  assert.equal(fractions.at(-1), 1);
  const limits = { scale: 0.004, color: 0.01, alpha: 0.004 };
  assertClose(plyColumns(Buffer.from(text, 'base64')), plyColumns(cube), limits);
});

test('a worker gives the bits that the command does', async () => {
  run('convert valley.ply valley.rdx');
  const bytes = await inPage('threads', async () => {
    const cloud = await mote.Cloud.load(await (await fetch('files/valley.ply')).blob());
    const theirs = await mote.Cloud.load('files/valley.rdx');
    const written = await Promise.all([cloud, theirs].map((one) => one.write('ply')));
    const hash = async (blob) => [
      ...new Uint8Array(await crypto.subtle.digest('SHA-1', await blob.arrayBuffer())),
    ];
    return Promise.all(written.map(hash));
  });
  assert.deepEqual(bytes[0], bytes[1]);
});

test('every layout, and a palette, reach the page and draw alike', async () => {
  const pixels = await inPage('workers', async () => {
    const { device, show, seen } = await stage();
    const pixels = [];
    for (const options of [
      {},
      { layout: 'cov', keepPalette: true },
      { layout: 'packed', shCodec: 'packed' },
    ]) {
      const cloud = await mote.Cloud.load('files/valley.sog', options);
      show(device.createObject({ cloud }));
      const eye = [0, -2 * cloud.info.bulk.radius, 0.1];
      pixels.push(await seen({ eye, width: 33, height: 33 }, 12, 12));
    }
    return pixels;
  });
  assert.ok(pixels[0][3] > 250);
  for (const pixel of pixels)
    assert.ok(
      pixel.every((v, c) => Math.abs(v - pixels[0][c]) < 6),
      `${pixels}`,
    );
});

test('headers and credentials are honoured, also for the files beside', async () => {
  const results = await inPage('workers', async () => {
    const count = async (...words) => (await mote.Cloud.load(...words)).info.count;
    document.cookie = 'known=1';
    return [
      await count('private/set.rdx', { headers: { Authorization: 'Bearer key' } }),
      await refusal(() => count('private/set.rdx')),
      await count('cookie.ply'),
      await refusal(() => count('cookie.ply', { credentials: 'omit' })),
      await count('shy/set.rdx', { credentials: 'omit' }),
    ];
  });
  const refused = (name, status) => `io: ${name}: the server answered ${status}`;
  assert.deepEqual(results, [
    27000,
    refused('set.rdx', 403),
    27000,
    refused('cookie.ply', 401),
    27000,
  ]);
});

test('files convert and merge to the bytes that the command writes, unless aborted', async () => {
  run('convert valley.ply set.rdx merged.ply');
  const [digest, aborted] = await inPage('workers', async () => {
    const blob = await mote.convert(['files/valley.ply', 'files/set.rdx'], 'ply');
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
    const controller = new AbortController();
    const writing = (await mote.Cloud.load(blob)).write('sog', { signal: controller.signal });
    controller.abort();
    return [[...hash], await refusal(() => writing)];
  });
  assert.deepEqual(digest, [
    ...createHash('sha256')
      .update(readFileSync(join(folder, 'merged.ply')))
      .digest(),
  ]);
  assert.match(aborted, /^AbortError/);
});

test('an abort works before the start, in the queue and in mid-load', async () => {
  const [early, stopped, count] = await inPage('workers', async () => {
    const early = await refusal(() => mote.Cloud.load('held.ply', { signal: AbortSignal.abort() }));
    const controller = new AbortController();
    const loading = new Set();
    const loads = [0, 1, 2, 3, 4, 5].map((index) => {
      const onProgress = () => loading.add(index).size === 4 && controller.abort();
      return refusal(() =>
        mote.Cloud.load(`held.ply?${index}`, { signal: controller.signal, onProgress }),
      );
    });
    return [early, await Promise.all(loads), (await mote.Cloud.load('files/cube.ply')).info.count];
  });
  for (const message of [early, ...stopped]) assert.match(message, /^AbortError/);
  assert.deepEqual([heldRequests, count], [4, 27000]);
});

test('a bad file is named, and a failed write leaves the cloud whole', async () => {
  const [bad, failed, splat] = await inPage('workers', async () => {
    const splat = [1e8, 2, 3, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 0.5];
    const cloud = await mote.Cloud.fromSplats(Float32Array.from(splat));
    return [
      await refusal(() => mote.Cloud.load(new File(['<html>'], 'room.spz'))),
      await refusal(() => cloud.write('spz')),
      [...cloud.splats()].map((value, i) => value - splat[i]),
    ];
  });
  assert.equal(bad, 'unknown-format: room.spz: not a splat file: it looks like a web page');
  assert.match(failed, /^limit: output: /);
  assert.ok(
    splat.every((difference) => difference === 0),
    `${splat}`,
  );
});
