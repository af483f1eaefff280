import type { StudentFacts } from './entry';

/**
 * Makes the function that finds whom a new student may really be, among those whom the roster no longer names:
 * someone with the same name, login or start of an email address, and no other student number.
 */
export function duplicateFinder<Known extends StudentFacts>(
  absent: readonly Known[],
): (added: StudentFacts) => Known | undefined {
  const byClue = new Map(
    absent.flatMap((student) => cluesOf(student).map((clue) => [clue, student] as const)),
  );
  return (added) =>
    cluesOf(added)
      .flatMap((clue) => byClue.get(clue) ?? [])
      .find(
        ({ studentNumber }) =>
          !studentNumber || !added.studentNumber || studentNumber === added.studentNumber,
      );
}

function cluesOf({ name, login, email }: StudentFacts): string[] {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [name];
  const accounts = [login, email].flatMap((account) =>
    account ? [`@${account.split('@')[0].toLowerCase()}`] : [],
  );
  return [...accounts, words.toSorted().join(' ')];
}
