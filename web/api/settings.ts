// The settings of mote/settings.h, which says what each does. `null` takes a value away again.
import type { Pointer } from '../wasm/module.js';
import { call, type Handle, home, indexIn, refuse } from './handle.js';

export const METHODS = ['ewa', '3dgut', 'htgs', 'raygs'] as const;

export const QUALITIES = ['exact', 'balanced', 'fast'] as const;

const SORT_MODES = ['cpu', 'gpu', 'auto'] as const;

export type Quality = (typeof QUALITIES)[number];
export type Method = (typeof METHODS)[number];

export interface ObjectSettings {
  blur?: number | null;
  preBlur?: number | null;
  focalDistance?: number | null;
  apertureTan?: number | null;
  lodInflate?: boolean | null;
  clipXy?: number | null;
  minPixelRadius?: number | null;
  maxPixelRadius?: number | null;
  minContribution?: number | null;
  sortGuard?: number | null;
  maxSh?: number | null;
}

export interface ViewSettings extends ObjectSettings {
  maxStdDev?: number | null;
  minAlpha?: number | null;
  falloff?: number | null;
  linearOutput?: boolean | null;
  depthWhite?: number | null;
  depthBlack?: number | null;
  sortBits?: 16 | 24 | 32 | null;
  sortByDepth?: boolean | null;
  autoSort?: boolean | null;
  sortTravel?: number | null;
  sortTurn?: number | null;
}

export interface RendererSettings extends ViewSettings {
  method?: Method | null;
  quality?: Quality | null;
  /** WebGL2 has no compute shaders, so 'auto' is 'cpu', and 'gpu' throws. */
  sortMode?: (typeof SORT_MODES)[number] | null;
  timings?: boolean | null;
}

type Setter = '_mote_object_set' | '_mote_view_set' | '_mote_renderer_set';

export function numberOf(name: string, value: unknown): number {
  if (value === null) return NaN;
  if (name === 'method') return indexIn(METHODS, value as Method);
  if (name === 'quality') return indexIn(QUALITIES, value as Quality);
  if (name === 'sortMode') return indexIn(SORT_MODES, value as 'cpu');
  if (typeof value === 'boolean' || (typeof value === 'number' && !isNaN(value)))
    return Number(value);
  throw refuse(`${name} must be a number`);
}

export function applySettings(handle: Handle, setter: Setter, settings: RendererSettings): void {
  handle[call]((wasm, heap, self: Pointer) => {
    for (const [name, value] of Object.entries(settings)) {
      const id = handle[home].runtime.settingIds.get(name);
      if (id === undefined) throw refuse(`there is no setting ${name}`);
      if (value !== undefined)
        heap.check(wasm[setter](self, id, numberOf(name, value), heap.error));
    }
  });
}
