/** What a function did in place of answering, by the harness's word for it. Each follows the function's name. */
export const FAULTS = {
  looped: 'hangs: it did not return in time. Look for a loop that never ends',
  waited: 'hangs: it sleeps or waits for something, when it should return at once',
  flooded: 'prints without end. Look for a loop that never stops',
  divided: 'divides by zero. Look for a / or a % whose right side can be 0',
  crashed: 'crashed. Look for an index out of range, a bad pointer or endless recursion',
  overran: 'writes outside the room. Store no more than ROWS * COLS cells, however long the layout is',
  underran: 'writes before the start of an empty log. That costs no marks, but it can damage other variables',
  exited: 'ended the program, when it should return',
} as const;
