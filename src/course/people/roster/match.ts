import { excerpt } from '../../../platform/text/excerpt';
import {
  type CanvasIdentity,
  identifierOf,
  IDENTIFIERS,
  type RosterEntry,
  type SkippedRow,
  type StudentFacts,
  StudentIndex,
} from './entry';

export interface RosterMatch<Known> {
  readonly entry: RosterEntry;
  /** Null for a new student. */
  readonly known: Known | null;
  /** What to store. */
  readonly merged: StudentFacts;
}

/** One way to know a stored student: as they are now, or as they were before a merge. */
export interface Identity<Known> {
  readonly facts: StudentFacts;
  readonly student: Known;
}

/** Pairs the rows of a roster with the students who are already stored, and skips any row that needs a guess. */
export function matchRoster<Known extends StudentFacts>(
  entries: readonly RosterEntry[],
  known: readonly Known[],
  aliases: readonly Identity<Known>[] = [],
): { matches: RosterMatch<Known>[]; skipped: SkippedRow[]; absent: Known[] } {
  // Of two that share an identifier the later is found, so the present facts come last.
  const identities = [...aliases, ...known.map((student) => ({ facts: student, student }))];
  const { identify, named } = identifier(
    entries,
    identities.map(({ facts, student }) => ({ ...facts, holder: student })),
  );
  const matchedOn = new Map<Known, number>();
  const matches: RosterMatch<Known>[] = [];
  const skipped: SkippedRow[] = [];
  for (const entry of entries) {
    const { line, ...facts } = entry;
    const student = identify(facts);
    if (student === null) {
      matches.push({ entry, known: null, merged: facts });
    } else if (typeof student === 'string') {
      skipped.push({ line, reason: student });
    } else if (matchedOn.has(student)) {
      skipped.push({ line, reason: `duplicate: line ${matchedOn.get(student) ?? 0} is the same student` });
    } else {
      matchedOn.set(student, line);
      matches.push({ entry, known: student, merged: merge(student, facts) });
    }
  }
  return {
    matches,
    skipped,
    absent: known.filter((student) => !named.has(student) && !matchedOn.has(student)),
  };
}

/**
 * `identify` takes a row to its stored student, to null if it is new, or to the reason for doubt.
 * `named` holds the students whom some row names exactly. None of them is the one that another row merely resembles.
 */
function identifier<Known extends StudentFacts>(
  entries: readonly StudentFacts[],
  identities: readonly (StudentFacts & { holder: Known })[],
): { identify: (row: StudentFacts) => Known | string | null; named: Set<Known> } {
  const index = new StudentIndex<StudentFacts & { holder: Known }>();
  for (const identity of identities) index.add(identity);
  const named = new Set(entries.flatMap((row) => index.find(row).map(({ student }) => student.holder)));
  const unnamed = identities.filter(({ holder }) => !named.has(holder));
  const byNumber = groupBy(unnamed, numberWithoutZeros);
  const byName = groupBy(unnamed, ({ name }) => name.toLowerCase());

  const identify = (row: StudentFacts): Known | string | null => {
    const exact = index.find(row).map(({ student }) => student);
    const found = exact.length > 0 ? exact : (byNumber.get(numberWithoutZeros(row)) ?? []);
    const holders = [...new Set(found.map(({ holder }) => holder))];
    if (holders.length > 1) {
      return `matches two students, ${excerpt(holders[0].name)} and ${excerpt(holders[1].name)}`;
    }
    if (holders.length === 1) {
      const doubts = found.map((identity) => contradiction(identity, row));
      return (doubts.every(Boolean) ? doubts[0] : undefined) ?? holders[0];
    }
    const namesake = byName.get(row.name.toLowerCase())?.[0];
    return (namesake && ambiguityWith(namesake, row)) ?? null;
  };
  return { identify, named };
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    if (key !== '') groups.set(key, group);
  }
  return groups;
}

/** The student number as a spreadsheet would save it. */
function numberWithoutZeros(student: StudentFacts): string {
  return identifierOf(student, 'student number').replace(/^0+(?=\d+$)/, '');
}

function differ(stored: string, given: string): boolean {
  return stored !== '' && given !== '' && stored !== given;
}

function contradiction(stored: StudentFacts, row: StudentFacts): string | undefined {
  const matches = `matches ${excerpt(stored.name)}, who has`;
  if (differ(numberWithoutZeros(stored), numberWithoutZeros(row))) {
    return `${matches} another student number, ${excerpt(stored.studentNumber ?? '')}`;
  }
  if (differ(identifierOf(stored, 'Canvas ID'), identifierOf(row, 'Canvas ID'))) {
    return `${matches} another Canvas ID, ${excerpt(identifierOf(stored, 'Canvas ID'))}`;
  }
  // A name or an email may change. When both do, a mistyped number is the likelier cause.
  const agreed = IDENTIFIERS.filter((kind) => {
    const value = identifierOf(row, kind);
    return value !== '' && value === identifierOf(stored, kind);
  });
  const hasNewEmail = differ(identifierOf(stored, 'email'), identifierOf(row, 'email'));
  if (agreed.length <= Number(hasNewEmail) && !shareAWord(stored.name, row.name)) {
    return `${matches} another name${hasNewEmail ? ' and email' : ''}; check the student number`;
  }
  return undefined;
}

function shareAWord(name: string, other: string): boolean {
  const words = new Set(name.toLowerCase().split(/[ ,-]+/));
  return other
    .toLowerCase()
    .split(/[ ,-]+/)
    .some((word) => words.has(word));
}

/** Two people of one name can be told apart only by an identifier that both have. */
function ambiguityWith(namesake: StudentFacts, row: StudentFacts): string | undefined {
  const held = IDENTIFIERS.filter((kind) => identifierOf(namesake, kind) !== '');
  if (held.some((kind) => identifierOf(row, kind) !== '')) return undefined;
  return `may be the ${excerpt(namesake.name)} who is known only by ${held.join(' and ')}; add that to the row`;
}

function merge(stored: StudentFacts, row: StudentFacts): StudentFacts {
  const studentNumber = mergeId(stored.studentNumber, row.studentNumber);
  return {
    name: row.name,
    email: mergeEmail(stored, row),
    studentNumber,
    login: mergeId(stored.login, row.login),
    sections: row.sections.length > 0 ? row.sections : stored.sections,
    canvas: row.canvas ? mergeCanvas(stored.canvas, row.canvas, studentNumber) : stored.canvas,
  };
}

/** The given id, unless it is blank, or is the stored one in another case or with zeros lost. */
function mergeId(stored: string | null, given: string | null): string | null {
  if (!stored || !given) return given === '' ? stored : (given ?? stored);
  const bare = (id: string): string => id.toLowerCase().replace(/^0+(?=\d+$)/, '');
  return bare(stored) === bare(given) && given.length <= stored.length ? stored : given;
}

/** A new address replaces the stored one, unless it is only a Canvas login and the stored one is more. */
function mergeEmail(stored: StudentFacts, row: StudentFacts): string | null {
  const isLogin = ({ email, canvas }: StudentFacts): boolean => email === canvas?.sisLoginId;
  const isNew = differ(identifierOf(stored, 'email'), identifierOf(row, 'email'));
  return isNew && (!isLogin(row) || isLogin(stored)) ? row.email : (stored.email ?? row.email);
}

function mergeCanvas(
  stored: CanvasIdentity | null,
  given: CanvasIdentity,
  number: string | null,
): CanvasIdentity {
  const newest = (field: keyof CanvasIdentity): string => given[field] || (stored?.[field] ?? '');
  return {
    student: given.student,
    id: newest('id'),
    sisUserId: newest('sisUserId') && (mergeId(number, newest('sisUserId')) ?? ''),
    sisLoginId: mergeId(stored?.sisLoginId ?? null, given.sisLoginId) ?? '',
    section: newest('section'),
  };
}
