const MAX_DEPTH = 64;

export type RunLengthFault = 'too-long' | 'too-deep' | 'unmatched-bracket' | 'dangling-count';

export type Expansion =
  { readonly text: string } | { readonly fault: RunLengthFault; readonly index: number };

/**
 * Expands counts and nested groups, as in `2(3#-)`, without ever building more than `limit` characters.
 * Characters for which `isIgnored` holds are passed over, even inside a count: files wrap lines anywhere.
 */
export function expandRunLengths(
  text: string,
  limit: number,
  isIgnored: (character: string) => boolean = () => false,
): Expansion {
  const open: { before: string; times: number; index: number }[] = [];
  let current = '';
  let held = 0;
  let count: number | undefined;

  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (isIgnored(character)) continue;
    if (character >= '0' && character <= '9') {
      count = Math.min(limit + 1, (count ?? 0) * 10 + Number(character));
      continue;
    }
    if (character === '(') {
      if (open.length === MAX_DEPTH) return { fault: 'too-deep', index };
      open.push({ before: current, times: count ?? 1, index });
      current = '';
    } else if (character === ')') {
      const group = open.pop();
      if (group === undefined) return { fault: 'unmatched-bracket', index };
      if (count !== undefined) return { fault: 'dangling-count', index };
      held += current.length * (group.times - 1);
      if (held > limit) return { fault: 'too-long', index };
      current = group.before + current.repeat(group.times);
    } else {
      held += count ?? 1;
      if (held > limit) return { fault: 'too-long', index };
      current += character.repeat(count ?? 1);
    }
    count = undefined;
  }

  const unclosed = open.pop();
  if (unclosed) return { fault: 'unmatched-bracket', index: unclosed.index };
  return count === undefined ? { text: current } : { fault: 'dangling-count', index: text.length - 1 };
}

const FAULTS: Readonly<Record<RunLengthFault, string>> = {
  'too-long': 'the run lengths expand past the limit',
  'too-deep': `groups are nested more than ${MAX_DEPTH} deep`,
  'unmatched-bracket': 'a bracket has no partner',
  'dangling-count': 'a count has nothing to repeat',
};

export function describeFault(fault: RunLengthFault, index: number): string {
  return `${FAULTS[fault]} at position ${index} (counting from 0)`;
}
