import { newId } from '../../platform/ids';

// A drill's game is known by its id, so that a request to any other game reads nothing to find out.

export const DRILL_ID_PREFIX = 'drill-';
const ID_LENGTH = newDrillId().length;

export function newDrillId(): string {
  return DRILL_ID_PREFIX + newId();
}

/** Another id may start in the same way by chance, but it is shorter. */
export function isDrillId(id: string): boolean {
  return id.length === ID_LENGTH && id.startsWith(DRILL_ID_PREFIX);
}
