import { Conflict } from '../../src/platform/db/conflict';
import { MAX_WAITING_COMMITS, sql } from '../../src/platform/db/database';
import { onEachDatabase } from '../support/databases';
import { changeTo, gameRecord, NOW, receipt, useStore } from '../support/records';
import { times } from '../support/waiting';

onEachDatabase("the store's games", (newDatabase) => {
  const store = useStore(newDatabase);
  const added = async (origin = {}) => {
    const game = gameRecord(origin);
    await store.games.addPractice(game);
    return game;
  };

  // First, so that the statements which follow a failed one have never been prepared.
  test('changes that arrive together succeed or fail each on its own, and whole', async () => {
    const games = await times(20, () => added());
    const receipts = games.map(() => receipt());
    const isFresh = games.map((_, index) => index % 7 !== 0);
    const results = await Promise.allSettled(
      games.map((game, index) => store.games.change(changeTo(isFresh[index] ? 1 : 2, game), receipts[index])),
    );
    for (const [index, { origin }] of games.entries()) {
      const count = Number(isFresh[index]);
      expect(results[index].reason).toEqual(isFresh[index] ? undefined : expect.any(Conflict));
      expect((await store.games.find(origin.id)).head.version).toBe(count);
      expect(await store.games.history(origin.id, 0, 10)).toHaveLength(count);
      expect(await store.idempotency.find(receipts[index].id)).toEqual(
        isFresh[index] ? receipts[index] : undefined,
      );
    }
  });

  test.each([
    ['quotes', ['NULL', '', '{"a", b}', 'back\\', '\\"', "it's $1 é 🙂", ' ']],
    ['control characters', ['NULL', 'back\\slash', 'line\nend\t']],
  ])("reads and changes that arrive together keep each one's own text, with %s", async (_, texts) => {
    const games = await times(texts.length, () => added());
    const changes = games.map((game, index) => {
      const change = changeTo(1, game);
      return { ...change, record: { ...change.record, saved: texts[index] } };
    });
    const [used, unused] = [receipt(), receipt()];
    await Promise.all(
      changes.map((change, index) => store.games.change(change, index === 0 ? used : receipt())),
    );

    const ids = games.map(({ origin }) => origin.id);
    const found = await Promise.all([
      store.games.findForMove('absent'),
      store.games.findForMove(ids[0], used),
      ...[...ids, ids[1]].map((id) => store.games.findForMove(id, unused)),
    ]);
    expect(found).toEqual([undefined, undefined, ...[...changes, changes[1]].map(({ record }) => record)]);
  });

  test('a game reads back as it was written, by either id', async () => {
    const game = await added();
    const { id, watchId } = game.origin;
    expect(await store.games.find(id)).toEqual(game);
    const change = changeTo(1, game);
    await store.games.change(change);
    expect(await store.games.findWatched(watchId)).toEqual(change.record);
    expect(await store.games.history(id, 0, 10)).toEqual([
      { version: 1, action: 'moves', input: 'waz', at: NOW + 1 },
    ]);
    for (const wrong of [watchId, id.toUpperCase(), `${id}\0`]) {
      expect(await store.games.find(wrong)).toBeUndefined();
    }
  });

  test('of 40 changes from one version, one is stored', async () => {
    const game = await added();
    const failures = await times(40, () => store.games.change(changeTo(1, game)).catch((error) => error));
    expect(failures.filter(Boolean)).toEqual(new Array(39).fill(expect.any(Conflict)));
  });

  test('a receipt that exists already takes its change down with it', async () => {
    const [game, used] = [await added(), receipt()];
    await store.idempotency.add(used);
    await expect(store.games.change(changeTo(1, game), used)).rejects.toThrow(Conflict);
    expect(await store.games.find(game.origin.id)).toEqual(game);
  });

  test('checkpoints give the line as it was at any version', async () => {
    const game = await added();
    const at = (step: number, moves: string) => ({ step, moves, saved: `after ${moves}` });
    await store.games.change(changeTo(1, game, [at(2, 'ww'), at(4, 'aa')]));
    await store.games.change(changeTo(2, game, [at(4, 'ss'), at(6, 'dd')]));
    expect(await store.games.checkpoints(game.origin, 1, { first: 2, last: 4 })).toEqual([
      at(2, 'ww'),
      at(4, 'aa'),
    ]);
    expect(await store.games.checkpointMoves(game.origin, 2, { first: 2, last: 6 })).toEqual([
      'ww',
      'ss',
      'dd',
    ]);
  });

  test("an owner's games are listed in order and counted, and a stale delete is refused", async () => {
    const games = [await added({ owner: 'o' }), await added({ owner: 'o' }), await added({ owner: 'o' })];
    const [first] = await store.games.list(['o'], 0, 1);
    expect([first, ...(await store.games.list(['o'], first.seq, 10))]).toMatchObject(games);

    const { id } = first.origin;
    await store.games.change(changeTo(1, first));
    await expect(store.games.deletePractice(id, 0, 'o')).rejects.toThrow(Conflict);
    await store.games.deletePractice(id, 1, 'o');
    expect(await store.games.history(id, 0, 10)).toEqual([]);
    const all = await store.games.list(undefined, 0, 1000);
    const anonymous = all.filter(({ origin }) => origin.owner === null).length;
    expect(await store.games.countPractice('o')).toEqual({ owned: 2, anonymous, total: all.length });
  });

  test('only anonymous games are listed as idle, and only from before the time', async () => {
    const [idle] = [
      await added({ createdAt: 1 }),
      await added({ createdAt: 1, owner: 'idler' }),
      await added({ createdAt: 2 }),
    ];
    expect(await store.games.idleAnonymous(2, 0, 10)).toMatchObject([{ id: idle.origin.id }]);
  });

  test('listeners hear of a change once it is stored, and not of a refused one', async () => {
    const [game, heard] = [await added(), []];
    store.games.onChange({ changed: (id) => heard.push(id), missed: () => undefined });
    const storing = store.games.change(changeTo(1, game));
    expect(heard).toEqual([]);
    await storing;
    await expect(store.games.change(changeTo(1, game))).rejects.toThrow(Conflict);
    expect(heard).toEqual([game.origin.id]);
  });

  test('receipts expire a batch at a time', async () => {
    const receipts = [receipt(1), receipt(2), receipt(3)];
    for (const each of receipts) await store.idempotency.add(each);
    const expire = () => store.idempotency.expire(3, 1);
    expect([await expire(), await expire(), await expire()]).toEqual([true, true, false]);
    expect(await store.idempotency.find(receipts[2].id)).toEqual(receipts[2]);
  });

  test('a full write queue refuses the next change, and then drains', async () => {
    const queued = Array.from({ length: MAX_WAITING_COMMITS }, () => store.db.commit([]));
    await expect(added()).rejects.toMatchObject({ code: 'unavailable' });
    await Promise.all(queued);
    await added();
  });

  test('a faulty query is a bug, not an outage, and spares its neighbours', async () => {
    const [faulty, sound] = await Promise.allSettled([store.db.commit([sql`DELETE FROM nowhere`]), added()]);
    expect(faulty.reason.message).toMatch(/nowhere/);
    expect(sound.status).toBe('fulfilled');
  });
});
