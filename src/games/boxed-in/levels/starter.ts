import { readFileSync } from 'node:fs';
import { packagePath } from '../../../platform/package';
import type { DecodedCollection } from './collection';
import { readCollection } from './read';

/** The built-in levels. Courses refer to them by number, so new ones go only at the end. */
export function starterCollection(): DecodedCollection {
  return readCollection(readFileSync(packagePath('assets', 'starter.sok')));
}
