// `npm run test:quick` leaves out the tests that start a process, and those that search or fuzz at length.
module.exports = {
  ...require('./jest.config.js'),
  testPathIgnorePatterns: ['<rootDir>/tests/(.*/)?(e2e|fuzz|solver|generator)/', '\\.slow\\.test\\.ts$'],
  // Jest would leave one core idle, and so run the files one after another on a machine with two.
  maxWorkers: '100%',
};
