// The viewer page.
import { findScenes } from '../files.js';
import { Viewer } from '../viewer.js';
import { watchDrops } from './drop.js';
import { parseQuery } from './query.js';
import { clearNotices, showFailureToStart, showNotice, showState } from './status.js';

const { sources, camera, warnings } = parseQuery(location.search);
for (const message of warnings) showNotice({ kind: 'warning', message });

try {
  const canvas = document.querySelector('canvas')!;
  const viewer = await Viewer.start(canvas, camera, { onState: showState, onNotice: showNotice });
  watchDrops((files) => {
    clearNotices();
    void viewer.open(files.then(findScenes));
  });
  void viewer.open(sources);
} catch (error) {
  showFailureToStart((error as Error).message);
}
