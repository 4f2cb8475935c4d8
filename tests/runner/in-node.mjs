// Runs the core tests as WebAssembly, like a native program: in-node.mjs [ARGUMENT...]
import createTests from '../../build/web/tests/core_tests.mjs';

await createTests({
  arguments: process.argv.slice(2),
  preRun: (module) => Object.assign(module.ENV, process.env),
});
