// The little of Node that Mote uses. Its own types would clash with the browser's.
declare module 'node:fs' {
  export function readFileSync(file: URL): Uint8Array<ArrayBuffer>;
}

declare module 'node:url' {
  export function pathToFileURL(path: string): URL;
}

declare module 'node:worker_threads' {
  export const workerData: unknown;
  export const parentPort: { postMessage(message: unknown): void };
  export class Worker {
    constructor(script: URL, options: { workerData: unknown; execArgv: string[] });
    on(event: 'message', listener: (data: unknown) => void): void;
    on(event: 'error', listener: (error: Error) => void): void;
    terminate(): Promise<number>;
  }
}
