// A file module with its hooks, which report to the page.
import type { FileHooks, FilesWasm } from '../wasm/files.js';
import { encodeText, type Heap, MoteError } from '../wasm/heap.js';
import { startModule } from '../wasm/instance.js';
import type { Pointer } from '../wasm/module.js';
import { buffersOf, pack, type Parcel } from '../wasm/parcel.js';
import { type Download, withFilesBeside } from './download.js';
import type { FileReport } from './messages.js';

const PROGRESS_MS = 50;

export const report = (news: FileReport, transfer: Transferable[] = []) =>
  postMessage(news, { transfer });

export function reportOutcome(run: () => Promise<Blob>): void {
  withFilesBeside(run).then(
    (written) => report({ kind: 'done', written }),
    (error: Error) => {
      const status = error instanceof MoteError ? error.status : 'io';
      report({ kind: 'failure', status, message: error.message });
    },
  );
}

export interface FileModule<W extends FilesWasm = FilesWasm> {
  heap: Heap<W>;
  /** By the address of their names. */
  inputs: Map<Pointer, Download>;
  written: Blob[];
  /** From the C code's share of the work to the one that is reported. */
  toProgress(fraction: number): number;
}

const last = { time: -Infinity, fraction: 0 };

/** A job that is run again makes these a second time. */
let cloudsSent = 0;

let cloudsTaken = 0;
let onTaken: (() => void) | undefined;

export function noteCloudTaken(): void {
  cloudsTaken++;
  onTaken?.();
}

/** Otherwise a page that is busy would come to hold the whole scene. */
export async function untilPageKeepsUp(): Promise<void> {
  while (cloudsSent - cloudsTaken > 2) await new Promise<void>((wake) => (onTaken = wake));
}

function reportProgress(fraction: number): void {
  if (performance.now() < last.time + PROGRESS_MS || fraction < last.fraction) return;
  Object.assign(last, { time: performance.now(), fraction });
  report({ kind: 'progress', fraction });
}

export async function startFileModule<W extends FilesWasm>(url: string): Promise<FileModule<W>> {
  let cloudsMade = 0;
  const hooks: FileHooks = {
    warning: (_, message) => report({ kind: 'warning', message: heap.text(message) }),
    progress: (fraction) => reportProgress(module.toProgress(fraction)),
    cloud(cloud) {
      if (++cloudsMade <= cloudsSent) return true;
      cloudsSent++;
      try {
        const parcel: Parcel = [];
        Array.from(pack(heap, cloud, parcel));
        report({ kind: 'cloud', parcel }, buffersOf(parcel));
        return true;
      } catch {
        return false;
      }
    },
    output(bytes, size, rewritesStart) {
      const part = new Blob([heap.bytes(bytes, size).slice()]);
      if (rewritesStart) module.written = [part, new Blob(module.written).slice(size)];
      else module.written.push(part);
    },
    fetch(name, path, output) {
      try {
        const bytes = module.inputs.get(name)!.beside(heap.text(path));
        heap.scope(() => heap.wasm._mote_js_deliver(output, heap.put(bytes), bytes.length));
        return 0;
      } catch (error) {
        const reason = encodeText((error as Error).message);
        return heap.put(reason, heap.allocate(reason.length));
      }
    },
  };
  const heap = await startModule<W>(url, hooks);
  const module: FileModule<W> = { heap, inputs: new Map(), written: [], toProgress: (f) => f };
  return module;
}
