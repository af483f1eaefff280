import { openRng } from '../../../src/engine/random';
import { AddedPosition } from '../../../src/games/added/position';
import { Rules } from '../../../src/games/added/rules';
import { corridorSource, writeModule } from '../../support/added-games';

/** The deal and `d` keep a number that they draw, `a` draws one and is blocked, and `w` is just blocked. */
const DICE = corridorSource(`
  hasChance: true,
  deal: (_, random) => ({ col: 0, rolls: [random(1000)] }),
  step(state, key, random) {
    if (key === 'a') random(1000);
    return key === 'd' ? { ...state, rolls: [...state.rolls, random(1000)] } : null;
  },
  figures: ({ rolls }) => ({ rolls: rolls.join() }),`);

const SEED = { seed: 5 };
const stream = openRng(SEED);
const DRAWS = Array.from({ length: 4 }, () => stream.below(1000));

async function rulesOf(source: string) {
  const file = writeModule(source);
  return new Rules((await import(file)).default, file);
}

async function rollsAfter(keys: string) {
  let position = AddedPosition.deal(await rulesOf(DICE), {}, SEED);
  for (const key of keys) position = position.step(key).position;
  return position.details.rolls;
}

test("each move goes on in the seed's stream where the last one stopped", async () => {
  expect(await rollsAfter('dwdd')).toBe(DRAWS.join());
});

test('a key that only draws still uses its number up', async () => {
  expect(await rollsAfter('ad')).toBe([DRAWS[0], DRAWS[2]].join());
});

// Loading a module also has a time limit, which a busy machine could reach first.
test('a call is stopped once it has drawn a million random numbers', async () => {
  const rules = await rulesOf(corridorSource('deal(_, random) { for (;;) random(2); }'));
  const rng = openRng(SEED, 7);
  expect(() => rules.deal({}, rng)).toThrow('deal: it drew a million random numbers');
  expect(rng.draws).toBe(1_000_007);
});
