import { useGames } from '../support/added-games';
import { MODULES, SUBJECTS } from './deals';
import { checkPromises } from './promises';

useGames(...MODULES);

test.each(Object.keys(SUBJECTS))('%s keeps the promises of every game, in many more deals', (name) =>
  checkPromises(name, 40),
);
