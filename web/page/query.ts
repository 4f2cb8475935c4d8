// The page's address: ?src=URL (any number), eye=x,y,z, target=x,y,z, up=x,y,z and fov=DEGREES.
import type { Camera, Vector } from '../engine.js';

export interface Query {
  sources: string[];
  camera: Camera;
  /** About parameters that were ignored. */
  warnings: string[];
}

export function parseQuery(search: string): Query {
  const parameters = new URLSearchParams(search);
  const sources = parameters.getAll('src').filter((source) => source !== '');
  const query: Query = { sources, camera: {}, warnings: [] };

  for (const name of ['eye', 'target', 'up'] as const) {
    const text = parameters.get(name);
    if (text === null) continue;
    const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : NaN));
    if (numbers.length === 3 && numbers.every(isFinite)) query.camera[name] = numbers as Vector;
    else query.warnings.push(`${name} must be three numbers, as in 0,1,2.5, and not “${text}”`);
  }

  const fov = parameters.get('fov');
  if (Number(fov) > 0 && Number(fov) < 180) query.camera.fov = Number(fov);
  else if (fov !== null) query.warnings.push(`fov must be between 0 and 180, and not “${fov}”`);
  return query;
}
