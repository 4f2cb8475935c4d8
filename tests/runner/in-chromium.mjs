// Runs the GPU checks page, like a native program: in-chromium.mjs DRIVER [ARGUMENT...]
import { launchChromium, rendererName } from '../support/chromium.mjs';
import { checksRoutes } from '../support/checks.mjs';
import { serve } from '../support/server.mjs';

const [driver, ...args] = process.argv.slice(2);
const server = await serve(checksRoutes());
const browser = await launchChromium(driver);
try {
  const page = await browser.newPage();
  const renderer = await rendererName(page);
  if (!renderer.toLowerCase().includes(driver)) throw new Error(`${renderer} is not ${driver}`);

  page.on('console', (message) => console.error(message.text()));
  await page.exposeFunction('onTestOutput', (line) => console.log(line));
  await page.goto(`${server.url}/checks/?${new URLSearchParams(args.map((a) => ['arg', a]))}`);
  const body = await page.waitForSelector('body[data-exit-code]', { timeout: 0 });
  process.exitCode = Number(await body.getAttribute('data-exit-code'));
} finally {
  await browser.close();
  await server.close();
}
