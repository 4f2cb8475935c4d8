import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../support/server.mjs';

test('the server gives out its routes and nothing beside them', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'mote-'));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'site'));
  for (const name of ['site/index.html', 'a b.spz', 'site-private']) {
    writeFileSync(join(folder, name), name);
  }
  symlinkSync('../site-private', join(folder, 'site/link'));
  const server = await serve({ '/': join(folder, 'site'), '/s/a b.spz': join(folder, 'a b.spz') });
  t.after(server.close);

  // fetch would tidy the paths before sending them.
  const status = (path, headers) =>
    new Promise((resolve) => get(server.url, { path, headers }, (r) => resolve(r.statusCode)));
  assert.equal(await status('/?src=x'), 200);
  assert.equal(await status('/s/a%20b.spz'), 200);
  for (const path of ['/../site-private', '/..%2Fsite-private', '/link', '/s/site-private', '/%']) {
    assert.equal(await status(path), 404, path);
  }
  assert.equal(await status('/', { host: 'elsewhere.invalid' }), 403);
});
