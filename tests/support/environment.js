const { isPromise, isRegExp } = require('node:util').types;
const { TestEnvironment } = require('jest-environment-node');

// The sandbox has built-in classes of its own, and a shared Express tests for these two with `instanceof`.
for (const [type, isOne] of [
  [Promise, isPromise],
  [RegExp, isRegExp],
]) {
  Object.defineProperty(type, Symbol.hasInstance, {
    value(value) {
      return this === type ? isOne(value) : Function.prototype[Symbol.hasInstance].call(this, value);
    },
  });
}

/** Removes from a `describe` block every test that is not inside one whose title ends with `ending`. */
function keepOnly(block, ending) {
  block.children = block.children.filter(
    (child) => child.type === 'describeBlock' && (child.name.endsWith(ending) || keepOnly(child, ending)),
  );
  return block.children.length > 0;
}

/** Jest's environment for Node, with what shared-libraries.ts and the `postgres` project need. */
module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.requireOutsideSandbox = require;
  }

  handleTestEvent({ name }, { rootDescribeBlock }) {
    // The `main` project has run the rest of the file.
    if (name === 'run_start' && this.global.ONLY_ON === 'PostgreSQL') {
      keepOnly(rootDescribeBlock, ', on PostgreSQL');
    }
  }
};
