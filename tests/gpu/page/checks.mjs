// Runs the GPU tests and lists their results. Each ?arg= is an argument of the test program.

const counts = { passed: 0, failed: 0, skipped: 0 };

function outcomeOf(line) {
  if (line.startsWith('not ok - ')) return 'failed';
  if (line.startsWith('ok - ')) return line.includes(' # SKIP') ? 'skipped' : 'passed';
  return '';
}

function print(line) {
  const outcome = outcomeOf(line);
  if (outcome) counts[outcome]++;
  const item = document.createElement('li');
  document
    .querySelector('ul')
    .append(Object.assign(item, { className: outcome, textContent: line }));
  window.onTestOutput?.(line);
}

function finish(exitCode) {
  const tally = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  document.querySelector('[role=status]').textContent = tally.join(', ');
  document.body.dataset.exitCode = exitCode;
}

function crash(reason) {
  if (document.body.dataset.exitCode) return;
  print(`not ok - the tests crashed: ${reason}`);
  finish(1);
}

/** The shared data as [name, bytes]; none if the server has none, and then those tests skip. */
async function fetchData() {
  const list = await fetch('data.json');
  const fetchFile = async (name) => {
    const response = await fetch(`data/${encodeURIComponent(name)}`);
    return [name, new Uint8Array(await response.arrayBuffer())];
  };
  return list.ok ? Promise.all((await list.json()).map(fetchFile)) : [];
}

function installData({ ENV, FS }, files) {
  ENV.MOTE_DATA = '/data';
  for (const [name, bytes] of files) {
    const path = `/data/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

addEventListener('error', (event) => crash(event.error?.message ?? event.message));
addEventListener('unhandledrejection', (event) => crash(event.reason));

// Imported here, so that a failure to load counts as a crash.
const { default: createTests } = await import('./gpu_tests.mjs');
const files = await fetchData();
await createTests({
  arguments: new URLSearchParams(location.search).getAll('arg'),
  canvas: document.querySelector('canvas'),
  preRun: (module) => installData(module, files),
  print,
  onExit: finish,
  onAbort: crash,
});
