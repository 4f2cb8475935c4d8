// Bundles the JavaScript API and its workers beside the modules' glue: bundle.mjs FOLDER
import { basename } from 'node:path';
import { build } from 'esbuild';

const glueStaysApart = {
  name: 'glue',
  setup({ onResolve }) {
    onResolve({ filter: /\/wasm\/mote-\w+\.js$/ }, ({ path }) => ({
      path: `./${basename(path)}`,
      external: true,
    }));
  },
};

await build({
  entryPoints: {
    mote: 'web/mote.ts',
    'mote-file-worker': 'web/workers/file-worker.ts',
    'mote-sort-worker': 'web/workers/sort-worker.ts',
  },
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  plugins: [glueStaysApart],
  logLevel: 'warning',
});
