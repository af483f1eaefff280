import { COINS, ICE, useGames } from '../support/added-games';
import { SUBJECTS } from './deals';
import { checkPromises } from './promises';

useGames(ICE, COINS);

test.each(Object.keys(SUBJECTS))('%s keeps the promises of every game, in many more deals', (kind) =>
  checkPromises(kind, 40),
);
