// Runs the C stage benchmark as a command: arguments in, lines out.
import createProgram from '../../build/web/bench/stages.mjs';
import { deviceName } from './webgl.mjs';

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}`);
  return new Uint8Array(await response.arrayBuffer());
}

// The program finds the bytes at `url` as a file of the same name, outside its own memory.
export async function run({ args, url }) {
  const bytes = url && (await download(url));
  function addFile({ FS }) {
    FS.mkdirTree(url.slice(0, url.lastIndexOf('/')));
    FS.writeFile(url, bytes, { canOwn: true });
  }

  const [lines, complaints] = [[], []];
  const status = await new Promise((resolve, reject) => {
    createProgram({
      arguments: args,
      canvas: document.querySelector('canvas'),
      preRun: url ? [addFile] : [],
      print: (line) => lines.push(line),
      printErr: (line) => complaints.push(line),
      onExit: resolve,
    }).catch(reject);
  });
  if (status !== 0) throw new Error(complaints.join('; '));

  // WebGL hides the device from the program's own glGetString.
  return [...lines, `text device ${deviceName(new OffscreenCanvas(1, 1).getContext('webgl2'))}`];
}
