import path from 'node:path';
import { seedsFrom } from '../../../src/course/attempts/deal-pool';
import { loadGames } from '../../../src/games';
import { addedGame } from '../../../src/games/added/loaded';
import { fairDeal } from '../../../src/games/added/task/deal';
import { ROOT } from '../../support/files';

afterEach(() => jest.restoreAllMocks());

test("a slow machine gives a grader's deal or none, and never another", async () => {
  await loadGames([path.join(ROOT, 'examples/games/ice.js')]);
  const { rules } = addedGame('ice');
  const deal = (pauseMs: number) => {
    // The clock jumps once the first search has begun.
    let reads = 0;
    jest.spyOn(performance, 'now').mockImplementation(() => (++reads > 3 ? pauseMs : 0));
    const options = { needsProof: true, isRepeatable: true };
    return fairDeal(rules, rules.readSettings({}), seedsFrom('seed'), options).start.saveDeal();
  };
  expect(deal(20_000)).toBe(deal(0));
  expect(() => deal(60_000)).toThrow('The machine may be too busy.');
});
