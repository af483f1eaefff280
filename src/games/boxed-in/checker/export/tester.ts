import { readFileSync } from 'node:fs';
import { OWN_PREFIX } from '../../../../autograder/c/source';
import { joinLines } from '../../../../engine/grid';
import { packagePath } from '../../../../platform/paths';
import { COURSE_GLYPHS } from '../../rules/glyphs';
import { PROTOTYPES, WINDOWS_NAMES } from '../c/adapt';
import { FLAGS } from '../c/build';
import { RIGHT_LOCATE_PERSON } from '../c/check-file';
import { FAULTS, FENCE, RUN_ORDER, sizeFor } from '../c/harness';
import { dealCases, DEFAULT_SEED } from '../cases';
import { MISTAKES } from '../diagnose';
import { CELL_NAMES } from '../feedback';
import { BOXED_IN_PARTS, type PartId } from '../parts';
import { buildTestCase, bySize, type TestCase } from '../test-case';

/** Each uses only those before it. */
const SECTIONS = ['text', 'source', 'adapt', 'pieces', 'build', 'run', 'diagnose', 'feedback', 'judge'];
/** What the tester writes out and compiles with the student's code: each file's name there, and its asset. */
const SUPPORT_FILES = [
  ...['calls.c', 'calls.h', 'case.h', 'course.h'].map((name) => [`gridref-${name}`, `gridref-${name}`]),
  ['gridref-windows.h', '../c/gridref-windows.h'],
  ['gridref-runner.c', 'tester/runner.c'],
];

/**
 * A C program that marks `parts` as the checker does. ROWS and COLS are fixed when a function is compiled, so it
 * compiles the student's code itself, once for each size of room. `main` names the asset that reports.
 */
export function testerSource(parts: readonly PartId[], seed: number, main: string): string {
  const testCases = dealCases(seed)
    .map(buildTestCase)
    .filter(({ part }) => parts.includes(part))
    .sort(bySize);
  return [
    asset('tester/types.c'),
    constants(parts),
    table('Case CASES[]', testCases.map(caseRow)),
    supportFiles(),
    ...[...SECTIONS, main].map((name) => asset(`tester/${name}.c`)),
  ].join('\n');
}

function asset(name: string): string {
  return readFileSync(packagePath('assets', 'boxed-in', name), 'utf8');
}

/** It holds no trigraph, and nothing that Twig would take for a tag. */
function literal(text: string | undefined): string {
  if (text === undefined) return 'NULL';
  return JSON.stringify(text)
    .replace(/\?(?=\?)/g, '\\077')
    .replace(/\{(?=[{%#])/g, '\\173');
}

function braced(...values: readonly (string | number)[]): string {
  return `{${values.join(', ')}}`;
}

function table(declaration: string, rows: readonly string[]): string {
  return joinLines([`static const ${declaration} = {`, ...rows.map((row) => `  ${row},`), '};']);
}

function constants(parts: readonly PartId[]): string {
  const sentences = Object.entries({ ...MISTAKES, earlyWrite: FAULTS.underran }).map(([key, text]) => [
    `SAY_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`,
    text,
  ]);
  const macros = [
    ...Object.entries({
      OWN_PREFIX,
      RIGHT_LOCATE_PERSON,
      FLAGS: FLAGS.join(' '),
      WINDOWS_NAMES: WINDOWS_NAMES.join(' '),
    }),
    ...sentences,
  ];
  return [
    joinLines([
      `#define FENCE ${FENCE}`,
      ...macros.map(([name, text]) => `#define ${name} ${literal(text)}`),
    ]),
    `static const char GLYPHS[] = ${literal(COURSE_GLYPHS)};\n`,
    table('char *const CELL_WORDS[]', CELL_NAMES.map(literal)),
    table('char *const PROTOTYPES[]', Object.values(PROTOTYPES).map(literal)),
    table(
      'char *const FAULTS[][2]',
      Object.entries(FAULTS).map((entry) => braced(...entry.map(literal))),
    ),
    table('char *const PARTS[]', parts.map(literal)),
    table(
      'int SIZES[][2]',
      RUN_ORDER.map(({ rows, cols }) => braced(rows, cols)),
    ),
  ].join('\n');
}

function caseRow(testCase: TestCase): string {
  const { part, function: name, input, room, expected } = testCase;
  const { width = room.rows, height = room.cols, layout = '', moves = '', allMoves = '' } = input;
  const right = braced(
    literal(expected.text ?? expected.allMoves),
    literal(expected.layout),
    expected.person?.row ?? Number(expected.gameOver ?? false),
    expected.person?.col ?? 0,
  );
  const size = RUN_ORDER.indexOf(sizeFor(testCase));
  return braced(
    literal(part),
    literal(name),
    size,
    width,
    height,
    ...[layout, moves, allMoves].map(literal),
    right,
  );
}

/** Line by line, as Visual C limits the length of a string. */
function supportFiles(): string {
  const texts = SUPPORT_FILES.map(([, source], index) =>
    table(`char *const SUPPORT_${index}[]`, [...asset(source).trimEnd().split('\n'), undefined].map(literal)),
  );
  const names = SUPPORT_FILES.map(([name], index) => braced(literal(name), `SUPPORT_${index}`));
  return [...texts, table('SupportFile SUPPORT_FILES[]', names)].join('\n');
}

const INSTRUCTIONS = `/*
 * Tests for your Boxed In functions. Save this file in the same folder as your project2.c.
 * Compile this file alone, and run it in the same window:
 *
 *   Visual Studio's Developer Command Prompt:   cl boxed-in-tests.c
 *                                               boxed-in-tests
 *
 *   gcc or clang:                               gcc boxed-in-tests.c -o boxed-in-tests
 *                                               ./boxed-in-tests
 *
 * Each run compiles your project2.c afresh, for several sizes of room, and never changes it.
 * The exit status is 0 only if every test passes. You need not read or change anything below.
 */
`;

/** One C file with which students test themselves. */
export function cTests(seed = DEFAULT_SEED): string {
  return INSTRUCTIONS + testerSource([...BOXED_IN_PARTS.keys()], seed, 'main-console');
}
