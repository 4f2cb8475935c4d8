// What Mote aims for. Each target gives rows of { name, ratio, goal, verdict }.

// Renderers that draw the same scene at matched settings agree far better than this.
const LEAST_PSNR = 30;

const atLeast = (bound) => ({ goal: `>= ${bound}`, holds: (ratio) => ratio >= bound });
const atMost = (bound) => ({ goal: `<= ${bound}`, holds: (ratio) => ratio <= bound });

function judge(name, ratio, { goal, holds }) {
  if (!Number.isFinite(ratio)) return { name, ratio: null, goal, verdict: 'not measured' };
  return { name, ratio, goal, verdict: holds(ratio) ? 'met' : 'not met' };
}

function frameTarget({ name, contest }) {
  const { mote, ...peers } = contest ?? {};
  const [rival, result] =
    Object.entries(peers)
      .filter(([, { failure }]) => !failure)
      .sort(([, a], [, b]) => a.frameMs.median - b.frameMs.median)[0] ?? [];
  const label = `frame, ${name}: ${rival ?? 'faster peer'} / mote`;
  const row = judge(label, result?.frameMs.median / mote?.frameMs?.median, atLeast(1));
  if (mote?.failure) row.verdict = 'not met: mote failed';
  else if (mote?.psnr[rival] < LEAST_PSNR) row.verdict = 'not met: the pictures differ';
  return row;
}

function sortTarget(scene) {
  const ms = (name) => scene?.contest?.[name].sortMs?.median;
  return judge('keys + sort, 1M: playcanvas / mote', ms('playcanvas') / ms('mote'), atLeast(1.5));
}

// All the work that one move of the camera causes.
function costPerSplat(scene, platform) {
  const ms = scene?.stages[platform]?.ms;
  if (!ms) return NaN;
  const stages = [ms.keys, ms.sort, ms.order, ms.projection, ms.draw];
  return stages.reduce((sum, { median }) => sum + median, 0) / scene.splats;
}

function scalingTarget(small, large, platform) {
  const ratio = costPerSplat(large, platform) / costPerSplat(small, platform);
  return judge(`cost per splat, ${platform}: 10M / 1M`, ratio, atMost(2));
}

export function judgeTargets(scenes) {
  const [million, tenMillion] = [1e6, 1e7].map((n) => scenes.find(({ splats }) => splats === n));
  return [
    ...scenes.map(frameTarget),
    sortTarget(million),
    scalingTarget(million, tenMillion, 'native'),
    scalingTarget(million, tenMillion, 'browser'),
  ];
}
