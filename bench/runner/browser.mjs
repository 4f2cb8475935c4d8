// Chromium and its pages, arranged so that a page that crashes or hangs costs only its own result.
import path from 'node:path';
import { launchChromium, rendererName } from '../../tests/support/chromium.mjs';
import { serve } from '../../tests/support/server.mjs';
import { ROOT } from './paths.mjs';

const SERVED_FOLDERS = ['bench', 'build/bench', 'build/web/bench', 'node_modules'];
const PATIENCE_SECONDS = 300;

// On a software rasteriser one frame can outlast the watchdog.
const launch = (driver) => launchChromium(driver, { args: ['--disable-gpu-watchdog'] });

async function findDriver() {
  const chromium = await launch('gpu');
  try {
    const name = await rendererName(await chromium.newPage());
    return /llvmpipe|swiftshader|no WebGL2/i.test(name) ? 'llvmpipe' : 'gpu';
  } finally {
    await chromium.close();
  }
}

// Each page has a context, and so a process, of its own.
async function openPage(chromium, url) {
  const page = await chromium.newPage();
  let fail;
  const failure = new Promise((_, reject) => (fail = reject));
  failure.catch(() => {});
  page.on('pageerror', fail);
  page.on('crash', () => fail(new Error('the page crashed, most likely out of memory')));
  // A page cannot hear its workers' console by itself.
  await page.addInitScript('globalThis.logged = []');
  const passOn = (line) => page.evaluate((text) => globalThis.logged.push(text), line.text());
  page.on('console', (line) => passOn(line).catch(() => {}));
  await page.goto(url);

  // Calls a function of the page's `bench` object.
  async function call(name, argument) {
    const giveUp = () => fail(new Error(`no answer to ${name} in ${PATIENCE_SECONDS} s`));
    const timer = setTimeout(giveUp, PATIENCE_SECONDS * 1000);
    try {
      const answer = page.evaluate(([key, arg]) => globalThis.bench[key](arg), [name, argument]);
      return await Promise.race([failure, answer]);
    } catch (error) {
      const summary = error.message.split('\n')[0].replace(/^page\.evaluate: (Error: )?/, '');
      throw new Error(summary, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }
  return { call, close: () => page.close() };
}

let driver;

// Calls `use` with a fresh browser, so that what ran before leaves no memory or work behind.
export async function withBrowser(use) {
  driver ??= await findDriver();
  const chromium = await launch(driver);
  const routes = SERVED_FOLDERS.map((folder) => [`/${folder}/`, path.join(ROOT, folder)]);
  const server = await serve(Object.fromEntries(routes));
  try {
    return await use({
      openPage: (name) => openPage(chromium, `${server.url}/bench/pages/${name}`),
      urlOf: (file) => `/${path.relative(ROOT, file)}`,
    });
  } finally {
    await chromium.close();
    await server.close();
  }
}
