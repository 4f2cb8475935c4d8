import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { withBrowser } from './browser.mjs';
import { parseOptions, USAGE } from './options.mjs';
import { OUTPUT } from './paths.mjs';
import { progress } from './progress.mjs';
import { formatReport } from './report.mjs';
import { runNatively, runnerInBrowser, timeNoise, timeStages } from './stages.mjs';
import { judgeTargets } from './targets.mjs';
import { valleyScene } from './valley.mjs';

// Calls `measure` with each chosen platform's way to run the C program.
async function onEachPlatform(options, title, measure) {
  const results = {};
  if (options.native) {
    progress(`${title}, native`);
    results.native = await measure(runNatively);
  }
  if (options.browser) {
    progress(`${title}, browser`);
    results.browser = await withBrowser((browser) => measure(runnerInBrowser(browser)));
  }
  return results;
}

async function measureScene(scene, options) {
  const frames = options.frames ?? (scene.splats > 2e6 ? 3 : 9);
  const plan = { frames, width: options.width, height: options.height };
  const stages = await onEachPlatform(options, '  stages', (run) => timeStages(run, scene, plan));
  return { ...scene, file: path.basename(scene.file), stages };
}

async function measureAll(options) {
  const machine = { processor: os.cpus()[0]?.model, cores: os.availableParallelism() };
  const noise = await onEachPlatform(options, 'noise', timeNoise);
  const scenes = [];
  for (const splats of options.splatCounts) {
    scenes.push(await measureScene(valleyScene(splats, options.shDegree), options));
  }
  const date = new Date().toISOString();
  return { date, machine, options, noise, scenes, targets: judgeTargets(scenes) };
}

// A missed target is a finding. Only a failure fails the run.
function hasFailed({ noise, scenes }) {
  const ours = scenes.flatMap(({ stages }) => Object.values(stages));
  return [...Object.values(noise), ...ours].some((result) => result?.failure);
}

async function main(args) {
  let options;
  try {
    options = parseOptions(args);
  } catch (error) {
    console.error(`bench: ${error.message}\nTry ./dev bench --help.`);
    return 2;
  }
  if (options.help) {
    console.log(USAGE);
    return 0;
  }

  fs.mkdirSync(OUTPUT, { recursive: true });
  const results = await measureAll(options);
  const file = path.join(OUTPUT, 'results.json');
  fs.writeFileSync(file, `${JSON.stringify(results, null, 2)}\n`);
  console.log(`\n${formatReport(results)}\n\nEvery sample is in ${path.relative('.', file)}`);
  return hasFailed(results) ? 1 : 0;
}

process.exitCode = await main(process.argv.slice(2)).catch((error) => {
  console.error(`bench: ${error.message}`);
  return 1;
});
