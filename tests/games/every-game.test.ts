import { listGames } from '../../src/games';
import { useGames } from '../support/added-games';
import { MODULES, SUBJECTS } from './deals';
import { checkPromises } from './promises';

useGames(...MODULES);

test('every listed game has an entry', () => {
  const kinds = new Set(Object.values(SUBJECTS).map(({ kind }) => kind));
  expect(kinds).toEqual(new Set(listGames().map(({ kind }) => kind)));
});

test.each(Object.keys(SUBJECTS))('%s keeps the promises of every game', (name) => checkPromises(name, 10));
