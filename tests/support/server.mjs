// A static file server on loopback whose pages are cross-origin isolated, as threads require.
import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';

const contentTypes = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

const isolationHeaders = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** The longest route that covers a URL path. */
function findRoute(routes, path) {
  return Object.keys(routes)
    .filter((route) => route === path || (route.endsWith('/') && path.startsWith(route)))
    .sort((a, b) => b.length - a.length)[0];
}

/** The real path of a file in a folder. Neither `..` nor a link leads out. */
async function fileWithin(folder, name) {
  const file = await realpath(join(folder, name.replace(/(^|\/)$/, '$1index.html')));
  return file.startsWith((await realpath(folder)) + sep) ? file : undefined;
}

/** The first and last byte that a request asks for, if it has a simple range within the file. */
export function rangeOf({ headers }, size) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(headers.range) ?? [];
  const range = { start: Number(first), end: Math.min(Number(last || Infinity), size - 1) };
  return range.start <= range.end ? range : undefined;
}

export async function sendFile(file, request, response) {
  const status = await stat(file);
  if (!status.isFile()) throw new Error(`${file} is not a file`);
  const range = rangeOf(request, status.size);
  response.writeHead(range ? 206 : 200, {
    'Content-Type': contentTypes[extname(file)] ?? 'application/octet-stream',
    'Content-Length': range ? range.end - range.start + 1 : status.size,
    ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${status.size}` }),
  });
  await pipeline(createReadStream(file, range), response);
}

async function respond(routes, request, response) {
  const path = decodeURIComponent(request.url.split('?')[0]);
  const route = findRoute(routes, path);
  if (route === undefined) throw new Error(`no route for ${path}`);
  const target = routes[route];
  if (typeof target === 'function') return target(request, response);
  const file = route.endsWith('/') ? await fileWithin(target, path.slice(route.length)) : target;
  return sendFile(file, request, response);
}

/**
 * Serves `routes`, which maps URL paths to what is there: a folder if the path ends in a slash,
 * otherwise a file; or a `(request, response)` function. Port 0 is any free one.
 *
 *     const server = await serve({ '/': 'build/web/dist', '/cat.spz': 'data/cat.spz' });
 *     await page.goto(`${server.url}/?src=cat.spz`);
 *     await server.close();
 */
export async function serve(routes, { port = 0, isolated = true, cors = false } = {}) {
  const server = createServer(async (request, response) => {
    const headers = {
      'Cache-Control': 'no-store',
      ...(isolated && isolationHeaders),
      ...(cors && { 'Access-Control-Allow-Origin': '*' }),
    };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    // A site that points its own name at loopback must not get to read these files.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host)) {
      return response.writeHead(403).end();
    }
    try {
      await respond(routes, request, response);
    } catch {
      if (response.headersSent) response.destroy();
      else response.writeHead(404).end();
    }
  });
  await new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, '127.0.0.1', resolve);
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
