// Prints results: a line for each suite, then only the tests that have something to say.

const LABELS = { passed: 'note', failed: 'FAIL', skipped: 'skip' };

function tally(tests) {
  const count = (outcome) => tests.filter((test) => test.outcome === outcome).length;
  return Object.keys(LABELS)
    .map((outcome) => `${count(outcome)} ${outcome}`)
    .join(', ');
}

export class Report {
  #print;
  #tests = [];

  constructor(print) {
    this.#print = print;
  }

  add(suite, { tests, seconds }) {
    this.#print(`${suite}: ${tally(tests)} in ${seconds.toFixed(1)} s`);
    for (const { name, outcome, notes } of tests) {
      this.#tests.push({ name: `${suite}: ${name}`, outcome });
      if (outcome === 'passed' && notes.length === 0) continue;
      const details = notes.length === 1 ? `: ${notes[0]}` : ['', ...notes].join('\n      ');
      this.#print(`  ${LABELS[outcome]} ${name}${details}`);
    }
  }

  /** Returns whether the run is a success. */
  finish() {
    if (this.#tests.length === 0) this.#tests.push({ name: 'no test matches', outcome: 'failed' });
    const failures = this.#tests.filter((test) => test.outcome === 'failed');
    for (const { name } of failures) this.#print(`FAIL ${name}`);
    this.#print(tally(this.#tests));
    return failures.length === 0;
  }
}
