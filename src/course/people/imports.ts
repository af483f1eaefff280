import type { Member } from '../../platform/caller';
import type { Statement } from '../../platform/db/database';
import { mapSlices, SLICE } from '../../platform/slices';
import { auditImport, auditPerson } from './audit';
import type { RosterChange } from './roster/plan';
import { STAGED_SLICE, stageFacts } from './staging';
import { insertPerson, type PeopleStore } from './store';

/**
 * Stores what a roster changes, all of it or none. `last` joins the commit that shows the changes.
 * It is a Conflict unless the roster is still at `revision`.
 */
export async function storeImport(
  people: PeopleStore,
  actor: Member,
  revision: number,
  changes: readonly RosterChange[],
  last: readonly Statement[],
): Promise<void> {
  if (changes.length <= SLICE) {
    const added = changes.flatMap(({ person, tokenHash }) => (tokenHash ? [{ person, tokenHash }] : []));
    const updated = changes.filter(({ known }) => known).map(({ person }) => person);
    return people.change({ revision, added, updated }, [
      auditImport(actor, changes),
      ...changes.map(({ known, person }) => auditPerson(actor, known, person)),
      ...last,
    ]);
  }
  // A student can have only one set of staged details in sight.
  await people.staging.tidy();
  await people.staging.run(async (staged) => {
    await staged.write([auditImport(actor, changes, staged.id)]);
    let place = 0;
    const rowsOf = ({ person, known, tokenHash }: RosterChange): Statement[] => [
      tokenHash ? insertPerson(person, tokenHash, staged.id) : stageFacts(person, staged.id, place++),
      auditPerson(actor, known, person, staged.id),
    ];
    await mapSlices(changes, (slice) => staged.write(slice.flatMap(rowsOf)), STAGED_SLICE);
    await people.change({ revision, isStaged: true }, [staged.show, ...last]);
  });
}
