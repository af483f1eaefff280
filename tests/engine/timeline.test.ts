import fc from 'fast-check';
import { ControlKey, DIRECTIONS } from '../../src/engine/keys';
import { Outcome, type Position } from '../../src/engine/position';
import { type Checkpoint, checkpointsFor, intervalFor, START, Timeline } from '../../src/engine/timeline';
import { BoxedIn } from '../../src/games/boxed-in/rules/position';
import { initialiseRoom } from '../../src/games/boxed-in/rules/room';
import { SUBJECTS } from '../games/deals';
import { COINS, ICE, useGames } from '../support/added-games';
import { NaiveGame } from '../support/naive-game';

/** Keeps only what a store would, and gives each change only the checkpoints that it asks for. */
class StoredTimeline {
  private cursor = START;
  private saved: string;
  private readonly checkpoints = new Map<number, Checkpoint>();

  constructor(
    private readonly start: Position,
    private readonly interval: number,
  ) {
    this.saved = start.save();
  }

  open(from: number, to: number) {
    const { start, interval, cursor } = this;
    const span = checkpointsFor(cursor, interval, from, to);
    const checkpoints = [...this.checkpoints.values()].filter(
      ({ step }) => span && step >= span.first && step <= span.last,
    );
    return new Timeline({ start, interval, cursor, checkpoints, position: start.restore(this.saved) });
  }

  commit(timeline: Timeline) {
    this.cursor = timeline.cursor;
    this.saved = timeline.position.save();
    for (const checkpoint of timeline.newCheckpoints()) this.checkpoints.set(checkpoint.step, checkpoint);
  }
}

const runs = fc.oneof(
  { weight: 3, arbitrary: fc.array(fc.constantFrom(...DIRECTIONS), { maxLength: 50, size: 'max' }) },
  fc.nat(40).map((count) => Array(count).fill(ControlKey.Undo)),
);
const changes = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ keys: fc.array(runs, { maxLength: 4 }).map((parts) => parts.flat()) }),
  },
  fc.record({ seek: fc.nat() }),
);

useGames(ICE, COINS);

test.each(['boxed-in', 'chaser', 'ice', 'coins'])(
  'a timeline of %s agrees with a stack of positions',
  (kind) => {
    const { deals } = SUBJECTS[kind];
    const intervals = fc.constantFrom(1, 2, 3, 7, 32);
    const sessions = fc.array(changes, { maxLength: 25, size: 'max' });
    const agreement = fc.property(deals, intervals, sessions, (start, interval, session) => {
      const naive = new NaiveGame(start);
      const stored = new StoredTimeline(start, interval);
      for (const change of session) {
        let timeline: Timeline;
        if ('keys' in change) {
          const undos = change.keys.filter((key) => key === ControlKey.Undo).length;
          timeline = stored.open(naive.step - undos, naive.step);
          expect(timeline.play(change.keys).join()).toBe(naive.play(change.keys).join());
        } else {
          naive.step = change.seek % (naive.length + 1);
          timeline = stored.open(naive.step, naive.step);
          timeline.seek(naive.step);
        }
        stored.commit(timeline);
        expect(timeline.position.save()).toBe(naive.position.save());
        expect(timeline.cursor).toMatchObject({ step: naive.step, length: naive.length });
        expect(timeline.cursor.tail.length).toBeLessThan(interval);
        expect(stored.open(0, naive.step).movesBetween(0, naive.step)).toBe(naive.line);
      }
    });
    fc.assert(agreement, { numRuns: 60 });
  },
);

test('a long line can be undone key by key, back to its start', () => {
  const timeline = Timeline.from(BoxedIn.fromRoom(initialiseRoom('50', 1, 2)));
  timeline.play([...'da'.repeat(5_000)]);
  const outcomes = timeline.play([...'z'.repeat(10_001)]);
  expect(outcomes.indexOf(Outcome.Blocked)).toBe(10_000);
  expect(timeline.cursor).toMatchObject({ step: 0, length: 10_000 });
});

test('checkpoints on the largest board cost a few bytes a move', () => {
  const start = BoxedIn.fromRoom(initialiseRoom('5', 256, 256));
  expect(start.save().length / intervalFor(start)).toBeLessThanOrEqual(16);
});
