import path from 'node:path';
import { seedsFrom } from '../../../src/course/attempts/deal-pool';
import { loadGames } from '../../../src/games';
import { isSearchable } from '../../../src/games/added/task/jobs';
import { addedGame } from '../../../src/games/added/loaded';
import { AddedPosition } from '../../../src/games/added/position';
import { playTask } from '../../../src/games/added/task';
import { fairDeal } from '../../../src/games/added/task/deal';
import { ROOT } from '../../support/files';

const ICE = path.join(ROOT, 'examples/games/ice.js');

beforeAll(() => loadGames([ICE]));
afterEach(() => jest.restoreAllMocks());

test('whether a game can be searched is tried on the same deals every time', () => {
  const settings = addedGame('ice').rules.readSettings({});
  const tried = () => {
    const deal = jest.spyOn(AddedPosition, 'deal').mockClear();
    expect(isSearchable({ game: 'ice', settings })).toBe(true);
    return deal.mock.calls.map(([, , seed]) => seed);
  };
  const first = tried();
  expect(first.length).toBeGreaterThanOrEqual(3);
  expect(tried()).toEqual(first);
});

test('a seed deals the game that it always has, and more games follow that one', () => {
  const task = { game: 'ice', settings: {}, isSearchable: true, hasChance: false };
  const [one, three] = [1, 3].map((games) => playTask.deal({ ...task, games }, seedsFrom('seed0')));
  const board = addedGame('ice').load(one[0].deal).board();
  expect([one[0].par, board.slice(0, 2)]).toEqual([5, ['..#.....#.', '.....P.#.#']]);
  expect(three[0]).toEqual(one[0]);
  expect(new Set(three.map(({ deal }) => deal)).size).toBe(3);
});

test("a slow machine gives a grader's deal or none, and never another", () => {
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
