// The widget in Firefox, which has WebGL only with a display. The page sends its picture back.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { workspace } from '../cli/mote.mjs';
import { openDisplay } from '../support/display.mjs';
import { siteFolder } from '../support/paths.mjs';
import { assertAlike, decodePng } from '../support/pictures.mjs';
import { serve } from '../support/server.mjs';
import { drawnCube, FRONT, sendCube } from './cube.mjs';
import { pageWith, sendHtml } from './page.mjs';

const PAGE =
  pageWith(`<mote-viewer src="cube.ply" ${FRONT} background="black" style="width: 320px; height: 240px"></mote-viewer>
  <script type="module">
    const body = await document.querySelector('mote-viewer').toBlob().catch(String);
    location = await (await fetch('result', { method: 'POST', body })).text();
  </script>`);

// All but loopback goes to the test's own server as a proxy, which refuses it.
const preferences = (port) => ({
  'webgl.force-enabled': true,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.dns.disablePrefetch': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
});

test('Firefox shows the same cube, with threads and without', { timeout: 120_000 }, async (t) => {
  const results = [];
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  const receive = async (request, response) => {
    if (results.push(await buffer(request)) === 2) finish();
    else response.end(`${servers[1].url}/page`);
  };
  const routes = {
    '/': siteFolder,
    '/page': sendHtml(PAGE),
    '/cube.ply': sendCube(),
    '/result': receive,
  };
  const servers = await Promise.all([false, true].map((isolated) => serve(routes, { isolated })));
  t.after(() => Promise.all(servers.map((server) => server.close())));

  const { folder, path } = workspace(t);
  const { env } = await openDisplay(t, folder, 800, 600);
  const lines = Object.entries(preferences(Number(new URL(servers[0].url).port)));
  mkdirSync(path('profile'));
  writeFileSync(
    path('profile/user.js'),
    lines.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(''),
  );
  const firefox = spawn(
    process.env.FIREFOX ?? 'firefox-esr',
    ['--no-remote', '--profile', path('profile'), `${servers[0].url}/page`],
    { env: { ...env, HOME: folder }, stdio: 'ignore', detached: true, signal: t.signal },
  );
  const ended = once(firefox, 'exit');
  await Promise.race([finished, ended]);
  process.kill(-firefox.pid, 'SIGKILL');
  await ended;
  assert.equal(results.length, 2);
  for (const result of results) {
    assert.match(result.toString('latin1', 0, 200), /^.PNG/);
    assertAlike(decodePng(result), drawnCube(t), 45);
  }
});
