// What the page and its workers say to each other.
import type { Status } from '../wasm/heap.js';
import type { Parcel } from '../wasm/parcel.js';

/** Those of fetch's options that can be sent to a worker. */
export interface Fetching {
  headers: [string, string][];
  credentials?: RequestCredentials;
  cache?: RequestCache;
}

export interface LoadJob {
  kind: 'load';
  name: string;
  /** An absolute URL, or the bytes. */
  from: string | Blob;
  /** Files that `from` may name, by their paths from its folder. */
  beside?: ReadonlyMap<string, Blob>;
  fetching: Fetching;
  layout: number;
  shCodec: number;
  flags: number;
}

export interface WriteJob {
  kind: 'write';
  parcel: Parcel;
  format: string;
  version: number;
  keepOrder: boolean;
}

export type FileReport =
  | { kind: 'progress'; fraction: number }
  | { kind: 'warning'; message: string }
  | { kind: 'failure'; status: Status; message: string }
  | { kind: 'result'; result: Parcel | Blob };

/** Without a ticket there is no reply. */
export interface SortRequest {
  messages: Uint8Array;
  ticket?: number;
}

/** Without slots, the sort failed. */
export interface SortReply {
  ticket: number;
  slots?: Uint8Array;
}
