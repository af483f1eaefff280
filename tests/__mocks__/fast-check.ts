// The real fast-check, with a fixed seed. Jest gives this file to every test that imports the package.
const fc = jest.requireActual('fast-check');
fc.configureGlobal({ seed: Number(process.env.GRIDREF_TEST_SEED ?? 1) });

module.exports = fc;
