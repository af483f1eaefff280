/** What Canvas knows a student by, kept as imported so that its gradebook can be echoed. */
export interface CanvasIdentity {
  readonly student: string;
  readonly id: string;
  readonly sisUserId: string;
  readonly sisLoginId: string;
  readonly section: string;
}

export interface StudentFacts {
  readonly name: string;
  readonly email: string | null;
  readonly studentNumber: string | null;
  readonly login: string | null;
  readonly sections: readonly string[];
  readonly canvas: CanvasIdentity | null;
}

export interface RosterEntry extends StudentFacts {
  /** The line of the file on which the row starts, from 1. */
  readonly line: number;
}

/** A row of a roster that was not imported. */
export interface SkippedRow {
  /**
   * The line of the file on which the row starts, from 1.
   * @isInt
   */
  line: number;
  /** Why it was left out. */
  reason: string;
}

export const IDENTIFIERS = ['student number', 'Canvas ID', 'email'] as const;
export type Identifier = (typeof IDENTIFIERS)[number];

/** The identifier as it is compared, or '' if the student has none. */
export function identifierOf({ studentNumber, canvas, email }: StudentFacts, kind: Identifier): string {
  if (kind === 'Canvas ID') return canvas?.id ?? '';
  return (kind === 'email' ? email : studentNumber)?.toLowerCase() ?? '';
}

/** Finds students by any of their identifiers. */
export class StudentIndex<Student extends StudentFacts> {
  private readonly students = new Map<string, Student>();

  add(student: Student): void {
    for (const kind of IDENTIFIERS) {
      const value = identifierOf(student, kind);
      if (value !== '') this.students.set(`${kind} ${value}`, student);
    }
  }

  /** For each identifier of `facts` that someone has, who that is. */
  find(facts: StudentFacts): { kind: Identifier; student: Student }[] {
    return IDENTIFIERS.flatMap((kind) => {
      const student = this.students.get(`${kind} ${identifierOf(facts, kind)}`);
      return student ? [{ kind, student }] : [];
    });
  }
}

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
