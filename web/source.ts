// Where a scene's bytes come from: a URL or a local file.
import { folderOf, type LocalFile } from './files.js';

export type Bytes = ReadableStream<Uint8Array>;

export interface Source {
  name: string;
  /** In bytes, or 0 if it is not known. */
  size: number;
  bytes: Bytes;
  /** Opens a file that this one names. The decoder has checked that the path stays in the folder. */
  beside(path: string): Promise<Bytes>;
}

/** Rejects with a message for people. */
export async function openSource(from: string | LocalFile, signal: AbortSignal): Promise<Source> {
  if (typeof from !== 'string') return openLocal(from);
  const url = parseUrl(from);
  const name = fileName(url);
  const response = await download(url, signal).catch((error: Error) => {
    throw new Error(`${name}: ${error.message}`);
  });
  const beside = async (path: string) =>
    (await download(urlBeside(new URL(response.url || url), path), signal)).body!;
  return { name, size: decodedSize(response), bytes: response.body!, beside };
}

function openLocal({ path, file, others }: LocalFile): Source {
  const beside = (name: string) => {
    const other = others.get(folderOf(path) + name.replace(/^(\.\/)+/, ''));
    if (other) return Promise.resolve(other.stream());
    return Promise.reject(new Error('this file is needed too; drop the whole folder'));
  };
  return { name: path, size: file.size, bytes: file.stream(), beside };
}

async function download(url: URL, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error(unreachable(url));
  });
  if (!response.ok || !response.body) throw new Error(refused(response.status));
  return response;
}

// The query goes along, since it often holds the key to the whole folder.
function urlBeside(url: URL, path: string): URL {
  if (!/^https?:$/.test(url.protocol)) throw new Error(`a ${url.protocol} URL has no folder`);
  return new URL(path.split('/').map(encodeURIComponent).join('/') + url.search, url);
}

function parseUrl(text: string): URL {
  try {
    return new URL(text, document.baseURI);
  } catch {
    throw new Error(`${text} is not a URL`);
  }
}

function fileName(url: URL): string {
  const name = url.pathname.slice(url.pathname.lastIndexOf('/') + 1) || url.href;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

// Browsers do not tell a script whether the network or CORS stopped a request.
function unreachable(url: URL): string {
  return url.origin === location.origin
    ? 'the server could not be reached'
    : `${url.origin} could not be reached, or does not let other sites read it (CORS)`;
}

function refused(status: number): string {
  return status === 404 ? 'there is no such file (404)' : `the server answered ${status}`;
}

// Content-Length counts encoded bytes, and another origin's Content-Encoding is hidden.
function decodedSize({ type, headers }: Response): number {
  if (type !== 'basic' || headers.has('Content-Encoding')) return 0;
  const size = Number(headers.get('Content-Length'));
  return Number.isSafeInteger(size) && size > 0 ? size : 0;
}
