// The routes of the GPU checks page, for server.mjs.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder, root } from './paths.mjs';

function listData(request, response) {
  const names = existsSync(dataFolder) ? readdirSync(dataFolder, { recursive: true }) : [];
  response.end(JSON.stringify(names.filter((name) => statSync(join(dataFolder, name)).isFile())));
}

export function checksRoutes() {
  return {
    '/checks/': join(root, 'tests/gpu/page'),
    '/checks/gpu_tests.mjs': join(root, 'build/web/tests/gpu_tests.mjs'),
    '/checks/gpu_tests.wasm': join(root, 'build/web/tests/gpu_tests.wasm'),
    '/checks/data.json': listData,
    '/checks/data/': dataFolder,
  };
}
