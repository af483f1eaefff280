const ASKING_WORDS =
  /\b(?:move(?:ment)?|direction|dir|enter|choose|choice|input|keys?|press|type|command|option|action|select|controls|quit|exit|wasd|wsad|your (?:turn|go))\b|\bw\b.{0,40}\b[as]\b/i;
const ASKING_SIGN = /[>?»❯$](?! *-?\d+ *$)|^[>?]|:(?: *$| *[A-Z][a-z]| +0 +1)/;
const HEADING = /legend|player|board|grid|map/i;
/** Enough of a line to know it again, whatever is printed after it: its first word or sign. */
const OPENING = /[a-z]{1,6}|[^a-z\d\s]/i;
const MIN_PROMPTS_SEEN = 2;

function promptLines(gap: string): string[] {
  return gap
    .split('\n')
    .filter((line) => ASKING_WORDS.test(line) || (ASKING_SIGN.test(line) && !HEADING.test(line)));
}

export function hasPrompt(gap: string): boolean {
  return promptLines(gap).length > 0;
}

/**
 * Whether the last board lacks the prompt that follows all the others: then the program took no key
 * after it. Text that also stands before the first board may be a heading, and proves nothing.
 */
export function endsWithoutAsking(gaps: readonly string[]): boolean {
  const [before, ...between] = gaps;
  const after = between.pop() ?? '';
  if (between.length < MIN_PROMPTS_SEEN) return false;
  const openings = promptLines(gaps[1])
    .slice(0, 20)
    .flatMap((line) => OPENING.exec(line)?.[0] ?? [])
    .filter((opening) => between.every((gap) => gap.includes(opening)));
  return (
    openings.length > 0 && !openings.some((opening) => before.includes(opening) || after.includes(opening))
  );
}
