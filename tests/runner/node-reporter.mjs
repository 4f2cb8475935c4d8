// A node:test reporter that prints what a C test program would.

const notes = (text) => String(text).trimEnd().replace(/^/gm, '# ') + '\n';

function resultLines(type, { name, skip, details }) {
  if (skip) return `ok - ${name} # SKIP ${skip === true ? 'no reason given' : skip}\n`;
  if (type === 'test:pass') return `ok - ${name}\n`;
  const error = details.error.cause ?? details.error;
  return `${notes(error.stack ?? error).replace(/^# +at .*node:.*\n/gm, '')}not ok - ${name}\n`;
}

function isCounted(type, { name, skip, details }) {
  if (typeof skip === 'string' && skip.includes('does not match pattern')) return false;
  if (type === 'test:fail') return details.error.failureType !== 'subtestsFailed';
  // A group passes along with its tests, and a file with no tests passes under its own name.
  return details.type !== 'suite' && !name.endsWith('.test.mjs');
}

export default async function* report(events) {
  // Held back, since a test's diagnostics follow its result, and notes must come before it.
  let result = '';
  for await (const { type, data } of events) {
    if (type === 'test:pass' || type === 'test:fail') {
      yield result;
      result = isCounted(type, data) ? resultLines(type, data) : '';
    } else if (type === 'test:diagnostic' && data.file) {
      yield notes(data.message);
    } else if (type === 'test:stdout' || type === 'test:stderr') {
      yield result + notes(data.message);
      result = '';
    }
  }
  yield result;
}
