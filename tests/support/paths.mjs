import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const siteFolder = join(root, 'build/web/dist');

/** Real scans and reference pictures, kept outside the repository. It may not exist. */
export const dataFolder = resolve(process.env.MOTE_DATA ?? join(root, '../shared/data'));
