// Opens the viewer page for tests, and drives it as a user would.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { launchChromium } from '../support/chromium.mjs';
import { siteFolder } from '../support/paths.mjs';
import { serve } from '../support/server.mjs';
import { decodePng } from '../support/pictures.mjs';

class ViewerPage {
  /** A Playwright Page. */
  page;

  constructor(page) {
    this.page = page;
  }

  /** Waits until events have had their frame, and all is loaded, sorted and drawn. */
  async settle() {
    await this.frames(2);
    await this.page.waitForSelector('[data-state=still], [data-state=failed]', {
      state: 'attached',
    });
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** What the canvas shows once it is still, in device pixels. */
  async picture() {
    await this.settle();
    return decodePng(await this.page.screenshot({ style: 'footer, #notices { opacity: 0 }' }));
  }

  notices() {
    return this.page.locator('#notices p').allTextContents();
  }

  count() {
    return this.page.textContent('#count');
  }

  async drag(dx, dy, button = 'left') {
    const { mouse } = this.page;
    await mouse.move(100, 100);
    await mouse.down({ button });
    await mouse.move(100 + dx, 100 + dy, { steps: 2 });
    await mouse.up({ button });
  }

  /** Moves fingers between two lists of [x, y]. */
  async touch(from, to) {
    const session = await this.page.context().newCDPSession(this.page);
    const phases = { touchStart: from, touchMove: to, touchEnd: [] };
    for (const [type, points] of Object.entries(phases)) {
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
  }

  async drop(files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
    }
    await this.settle();
  }
}

/**
 * Serves the site and `routes` for the length of a test file. Returns `open(t, query, options)`,
 * which resolves to a ViewerPage. A console error fails the test, unless `options.expected` matches
 * it. Other options: `origin`, `beforeLoad` (runs in the page), `settle`, and Playwright's own.
 */
export function useSite(routes) {
  let server, browser;
  before(async () => {
    server = await serve({ '/': siteFolder, ...routes });
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  return async (t, query, { expected, origin, beforeLoad, settle = true, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 320, height: 240 }, ...options });
    page.setDefaultTimeout(120_000);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      const text = message.text();
      const isError = message.type() === 'error' || /GL_INVALID|WebGL: /.test(text);
      if (isError && !expected?.test(text)) errors.push(text);
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    if (beforeLoad) await page.addInitScript(beforeLoad);
    await page.goto(`${origin ?? server.url}/?${query}`);
    const viewer = new ViewerPage(page);
    if (settle) await viewer.settle();
    return viewer;
  };
}
