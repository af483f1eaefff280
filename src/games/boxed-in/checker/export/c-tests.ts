import { DEFAULT_SEED } from '../cases';
import { BOXED_IN_PARTS } from '../parts';
import { testerSource } from './tester';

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
