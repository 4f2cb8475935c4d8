// Lines up rows of text under a title. Columns named in `left` are aligned left, the rest right.
// A row with fewer cells than the heading ends in a remark, which runs on and widens no column.
export function formatTable(title, heading, rows, left = [0, 1]) {
  const isRemark = (row, column) => row.length < heading.length && column === row.length - 1;
  const all = [heading, ...rows];
  const widths = heading.map((_, column) =>
    Math.max(...all.map((row) => (isRemark(row, column) ? 0 : (row[column]?.length ?? 0)))),
  );
  const formatCell = (cell, column, row) =>
    left.includes(column) || isRemark(row, column)
      ? cell.padEnd(widths[column])
      : cell.padStart(widths[column]);
  return [title, ...all.map((row) => `  ${row.map(formatCell).join('  ')}`.trimEnd())].join('\n');
}

export const verdict = (ratio, met) => `${ratio.toFixed(2)}${met ? '' : ' not met'}`;
