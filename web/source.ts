// Where a scene's bytes come from: a URL or a local file.

export interface Source {
  name: string;
  /** In bytes, or 0 if it is not known. */
  size: number;
  bytes: ReadableStream<Uint8Array>;
}

/** Rejects with a message for people. */
export async function openSource(from: string | File, signal: AbortSignal): Promise<Source> {
  if (from instanceof File) return { name: from.name, size: from.size, bytes: from.stream() };

  const url = parseUrl(from);
  const name = fileName(url);
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error(`${name}: ${unreachable(url)}`);
  });
  if (!response.ok || !response.body) throw new Error(`${name}: ${refused(response.status)}`);
  return { name, size: decodedSize(response), bytes: response.body };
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
