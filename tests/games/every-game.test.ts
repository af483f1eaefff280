import { listGames } from '../../src/games';
import { COINS, ICE, useGames } from '../support/added-games';
import { SUBJECTS } from './deals';
import { checkPromises } from './promises';

useGames(ICE, COINS);

test('every listed game has an entry', () => {
  expect(Object.keys(SUBJECTS)).toEqual(listGames().map(({ kind }) => kind));
});

test.each(Object.keys(SUBJECTS))('%s keeps the promises of every game', (kind) => checkPromises(kind, 10));
