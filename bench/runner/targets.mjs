// What Mote aims for. Each target gives rows of { name, ratio, goal, verdict }.

const atMost = (bound) => ({ goal: `<= ${bound}`, holds: (ratio) => ratio <= bound });

function judge(name, ratio, { goal, holds }) {
  if (!Number.isFinite(ratio)) return { name, ratio: null, goal, verdict: 'not measured' };
  return { name, ratio, goal, verdict: holds(ratio) ? 'met' : 'not met' };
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
    scalingTarget(million, tenMillion, 'native'),
    scalingTarget(million, tenMillion, 'browser'),
  ];
}
