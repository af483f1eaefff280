import { isDeepStrictEqual } from 'node:util';
import { pack, type PackedList, unpack } from '../../platform/slices';
import { openTableFile } from '../../platform/text/table';
import type { Correction } from './roster/corrections';
import { type PackedOutcome, packOutcome, planImport, type RosterChange } from './roster/plan';
import { readRoster } from './roster/read';
import type { Alias, Person } from './store';
import { newToken } from './tokens';

interface RosterImport {
  readonly file: Uint8Array;
  readonly encoding?: string;
  readonly corrections: Correction[];
  readonly stored: PackedList<Person>;
  readonly aliases: PackedList<Alias>;
  readonly dryRun: boolean;
}

/** Reads a roster and matches it to the stored students. A dry run makes no tokens, and has nothing to store. */
export async function planRoster({
  file,
  encoding,
  corrections,
  stored,
  aliases,
  dryRun,
}: RosterImport): Promise<{ outcome: PackedOutcome; changes: PackedList<RosterChange> }> {
  const roster = readRoster(await openTableFile(file, encoding), corrections);
  const plan = planImport(roster, await unpack(stored), await unpack(aliases));
  const changes: RosterChange[] = [];
  const students = plan.students.map((enrolment) => {
    const { person, known } = enrolment;
    if (dryRun || isDeepStrictEqual(person, known)) return enrolment;
    const issued = known ? undefined : newToken();
    changes.push({ person, known, tokenHash: issued?.tokenHash });
    return { ...enrolment, token: issued?.token };
  });
  return {
    outcome: await packOutcome({ ...plan, students }),
    changes: await pack(changes),
  };
}
