import { onEachDatabase } from '../../support/databases';
import { testStaffChanges } from './staff-changes';

onEachDatabase('a course that staff change', (newDatabase) => testStaffChanges(newDatabase, [1, 3]));
