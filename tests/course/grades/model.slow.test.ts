import { onEachDatabase } from '../../support/databases';
import { testTerms } from './model';

onEachDatabase('a term', (newDatabase) => testTerms(newDatabase, [1, 3, 4, 5, 6]));
