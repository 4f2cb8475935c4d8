// A worker's way to the bytes of a job, and to the files that they name. Errors are for people.
import { MoteError } from '../wasm/heap.js';
import type { Fetching, LoadJob } from './messages.js';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Download {
  /** In bytes, or 0 if it is not known. */
  size: number;
  bytes: ReadableStream<Uint8Array>;
  /** It blocks, since a decoder asks from the middle of its work. */
  beside(path: string): Uint8Array;
}

// Browsers do not tell a script whether the network or CORS stopped a request.
function unreachable({ origin }: URL): MoteError {
  const cause =
    origin === self.origin
      ? 'the server could not be reached'
      : `${origin} could not be reached, or does not let other sites read it (CORS)`;
  return new MoteError('io', cause);
}

function refused(status: number): MoteError {
  return new MoteError(
    'io',
    status === 404 ? 'there is no such file (404)' : `the server answered ${status}`,
  );
}

// Content-Length counts encoded bytes, and another origin's Content-Encoding is hidden.
function decodedSize({ type, headers }: Response): number {
  if (type !== 'basic' || headers.has('Content-Encoding')) return 0;
  const size = Number(headers.get('Content-Length'));
  return Number.isSafeInteger(size) && size > 0 ? size : 0;
}

// The query goes along, since it often holds the key to the whole folder.
function fetchBeside(base: URL, path: string, { headers, credentials }: Fetching): Uint8Array {
  if (!/^https?:$/.test(base.protocol))
    throw new MoteError('io', `a ${base.protocol} URL has no folder`);
  const url = new URL(path.split('/').map(encodeURIComponent).join('/') + base.search, base);
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  request.withCredentials = credentials === 'include';
  for (const [name, value] of headers) request.setRequestHeader(name, value);
  try {
    request.send();
  } catch {
    throw unreachable(url);
  }
  if (request.status !== 200) throw refused(request.status);
  return new Uint8Array(request.response as ArrayBuffer);
}

function readBeside(files: LoadJob['beside'], path: string): Uint8Array {
  const file = files?.get(path.replace(/^(\.\/)+/, ''));
  if (!file) throw new MoteError('io', 'this file is needed too');
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
}

export async function download({ from, beside, fetching }: LoadJob): Promise<Download> {
  if (from instanceof Blob) {
    return { size: from.size, bytes: from.stream(), beside: (path) => readBeside(beside, path) };
  }
  const url = new URL(from);
  const response = await fetch(url, fetching).catch(() => {
    throw unreachable(url);
  });
  if (!response.ok || !response.body) throw refused(response.status);
  // The headers were meant for one origin, so a redirect to another is not taken as the folder.
  const reached = new URL(response.url || url);
  const base = reached.origin === url.origin ? reached : url;
  return {
    size: decodedSize(response),
    bytes: response.body,
    beside: (path) => fetchBeside(base, path, fetching),
  };
}
