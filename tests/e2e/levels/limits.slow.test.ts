import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { LIMITS } from '../../../src/engine/limits';
import { MAX_LEVELS_PER_FILE } from '../../../src/games/boxed-in/levels/collection';
import { MAX_FILE_BYTES } from '../../../src/platform/limits';
import { read, refusalOf, slcFile, slcLevel, SMALL } from '../../games/boxed-in/levels/support';
import { ROOT } from '../../support/files';

const LEVEL = slcLevel('One', SMALL);
const LAUGHS = Array.from({ length: 9 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('');

/** Reads the file in a process whose heap is too small for any bomb to go off in. */
function readInSmallHeap(file: string) {
  const script = `
    try { require(process.argv[1]).readCollection(require('node:fs').readFileSync(0)); }
    catch (error) { console.log(error.code, error.message); }`;
  const args = [
    '--max-old-space-size=96',
    '-e',
    script,
    path.join(ROOT, 'dist/games/boxed-in/levels/read.js'),
  ];
  return spawnSync(process.execPath, args, { input: file, encoding: 'utf8', timeout: 60_000 }).stdout;
}

test.each([
  ['a huge count', '999999999999#|#@$.#', /^invalid-input.*too large/s],
  ['nested counts', `${'9('.repeat(50)}#@#${')'.repeat(50)}`, /^invalid-input.*too large/s],
  ['deep groups', `${'('.repeat(500_000)}#@#${')'.repeat(500_000)}`, /^invalid-input.*nested/s],
  ['many large boards', '255(256#|)#@#\n\n'.repeat(40_000), /^too-large.*cells/],
  ['many boards of padding', '256#|254(#|)#@#\n\n'.repeat(40_000), /^too-large.*cells/],
  ['many long solutions', '5#|#@-.#|5#\n499999(rl)\n\n'.repeat(40_000), /^too-large.*moves/],
  [
    'entities',
    `<!DOCTYPE x [<!ENTITY e0 "ha">${LAUGHS}]>${slcFile(slcLevel('&e9;', SMALL))}`,
    /^invalid-input.*entities/,
  ],
  [
    'an external entity',
    `<!DOCTYPE x [<!ENTITY e SYSTEM "other.xml">]>${slcFile(LEVEL)}`,
    /^invalid-input.*entities/,
  ],
  ['deep XML', slcFile(LEVEL, '<a>'.repeat(1_000_000)), /^invalid-input.*deep/],
  ['endless attributes', slcFile(`<Level ${'a="" '.repeat(500_000)}/>`), /^invalid-input.*attributes/],
  ['endless XML faults', slcFile(slcLevel('', '&a;'.repeat(500_000))), /^invalid-input.*entity/],
])('refuses %s in little memory', (_name, file, refusal) => {
  expect(readInSmallHeap(file)).toMatch(refusal);
});

test('a bomb costs only its own level', () => {
  expect(read(`${SMALL}\n\n99999(99999(#))\n\n${SMALL}`)).toMatchObject({
    levels: [{ index: 1 }, { index: 3 }],
    rejected: [{ index: 2, line: 5 }],
  });
});

test('takes the largest board', () => {
  expect(read('255(256#|)#@#').levels[0].room).toMatchObject({ rows: LIMITS.side, cols: LIMITS.side });
});

test('takes 50,000 levels and no more', () => {
  const full = '#@$.#\n\n'.repeat(MAX_LEVELS_PER_FILE);
  const tooMany = { code: 'too-large', message: expect.stringContaining('50,000 levels') };
  expect(read(full).levels).toHaveLength(MAX_LEVELS_PER_FILE);
  expect(refusalOf(full + SMALL)).toEqual(tooMany);
  expect(refusalOf(slcFile('<Level/>'.repeat(MAX_LEVELS_PER_FILE + 1)))).toEqual(tooMany);
});

test('refuses a file past 16 MB', () => {
  expect(refusalOf(Buffer.alloc(MAX_FILE_BYTES + 1, ' ')).code).toBe('too-large');
});
