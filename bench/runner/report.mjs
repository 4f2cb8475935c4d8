// The results as text.
import { formatTable } from './table.mjs';

const STAGES = ['load', 'keys', 'sort', 'upload', 'order', 'projection', 'draw'];
const NOISE_TARGET_MS = 100;

function formatMs(times) {
  if (!times) return '-';
  const { median } = times;
  return median.toFixed(median < 10 ? 2 : median < 100 ? 1 : 0);
}

const formatMegabytes = (bytes) => (bytes / 1e6).toFixed(1);

// One row per entry of `results`, or its failure.
function rowsOf(labels, results, cellsOf) {
  return Object.entries(results ?? {}).map(([name, result]) => [
    ...labels,
    name,
    ...(result.failure ? [`failed: ${result.failure}`] : cellsOf(result)),
  ]);
}

function machineSection({ machine, options, scenes }) {
  const devices = Object.entries(scenes[0].stages)
    .filter(([, { device }]) => device)
    .map(([platform, { device, threads }]) => `${platform}: ${device}, ${threads} threads`);
  return [
    `${machine.processor}, ${machine.cores} cores`,
    ...devices,
    `${options.width}x${options.height}, SH degree ${options.shDegree}; times are medians in ms`,
  ].join('\n');
}

function stagesSection({ scenes }) {
  const heading = ['scene', 'platform', ...STAGES, 'ordered', 'upload MB', 'order MB'];
  const rows = scenes.flatMap(({ name, stages }) =>
    rowsOf([name], stages, ({ ms, ordered, uploadBytes, orderBytes }) => [
      ...STAGES.map((stage) => formatMs(ms[stage])),
      ordered.toLocaleString('en'),
      formatMegabytes(uploadBytes),
      formatMegabytes(orderBytes),
    ]),
  );
  return formatTable('Stages', heading, rows);
}

function noiseSection({ noise }) {
  const rows = rowsOf([], noise, ({ ms }) => [formatMs(ms.double), formatMs(ms.float)]);
  const title = `Filling 2048x2048 with six octaves of fbm (target ${NOISE_TARGET_MS})`;
  return formatTable(title, ['platform', 'double', 'float'], rows, [0]);
}

function targetsSection({ targets }) {
  const rows = targets.map(({ name, ratio, goal, verdict }) => [
    name,
    ratio?.toFixed(2) ?? '-',
    goal,
    verdict,
  ]);
  return formatTable('Targets', ['measure', 'ratio', 'goal', 'verdict'], rows, [0, 2, 3]);
}

export function formatReport(results) {
  const sections = [machineSection, stagesSection, noiseSection, targetsSection];
  return sections.map((section) => section(results)).join('\n\n');
}
