// Copies the part of the web build that the npm package holds into dist/.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const site = 'build/web/dist';
rmSync('dist', { recursive: true, force: true });
for (const name of readdirSync(site).filter((name) => /^(mote|types$)/.test(name))) {
  cpSync(join(site, name), join('dist', name), { recursive: true });
}
