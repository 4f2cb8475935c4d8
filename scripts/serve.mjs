// Serves the built site, the GPU checks and at most one scene: serve.mjs [--port N] [FILE]
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checksRoutes } from '../tests/support/checks.mjs';
import { siteFolder } from '../tests/support/paths.mjs';
import { serve } from '../tests/support/server.mjs';

const DEFAULT_PORT = 8080;

function fail(message, exitCode) {
  console.error(`dev serve: ${message}`);
  process.exit(exitCode);
}

function parseCommandLine() {
  try {
    const options = { port: { type: 'string' } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const port = values.port ?? (process.env.PORT || undefined);
    if (port !== undefined && !(/^\d+$/.test(port) && port < 65536)) {
      throw new Error(`${port} is not a port`);
    }
    if (positionals.length > 1) throw new Error('it takes one file');
    return { port, file: positionals[0] };
  } catch (error) {
    fail(error.message, 2);
  }
}

function listen(routes, port) {
  if (port !== undefined) return serve(routes, { port: Number(port) });
  return serve(routes, { port: DEFAULT_PORT }).catch(() => serve(routes));
}

const { port, file } = parseCommandLine();
const routes = { '/': siteFolder, ...checksRoutes() };
let query = '';
if (file !== undefined) {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) fail(`${file} is not a file`, 1);
  routes[`/scene/${basename(file)}`] = resolve(file);
  query = `?src=scene/${encodeURIComponent(encodeURIComponent(basename(file)))}`;
}
const { url } = await listen(routes, port).catch((error) => fail(error.message, 1));
console.log(`Viewer:     ${url}/${query}\nGPU checks: ${url}/checks/`);
