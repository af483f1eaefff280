const path = require('node:path');
const Sequencer = require('@jest/test-sequencer').default;

const E2E = path.join(__dirname, '..', 'e2e', path.sep);

/** Starts the end-to-end files first. They take longest, and one that started last would leave a core idle. */
module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => b.path.startsWith(E2E) - a.path.startsWith(E2E));
  }
};
