import { setTimeout } from 'node:timers/promises';
import { STAFF_TOKEN } from '../support/api';
import { schemaFault } from '../support/contract';
import { onEachDatabase } from '../support/databases';
import { openEvents } from '../support/events';
import { getJson, getText, HALL, newGame, play } from '../support/play';
import { startServer, useServer } from '../support/server';
import { times } from '../support/waiting';

onEachDatabase('events', (newDatabase) => {
  // No heartbeat comes within a test, so an event can only come from the change itself.
  const server = useServer(newDatabase, { heartbeatMs: 3_600_000 });
  const follow = (path: string, headers = {}) => openEvents(`${server.url}${path}/events`, headers);

  test.each([
    ['path', 'Game'],
    ['watchPath', 'WatchedGame'],
  ])('by its %s: the game as it stands, then each change, until it is deleted', async (way, schema) => {
    const game = await newGame(server.anonymous);
    await play(server.anonymous, game, 'd');
    const stream = await follow(game[way]);
    expect(stream.response.headers['content-type']).toMatch(/^text\/event-stream/);
    const expectEvent = async (id: number) => {
      const event = await stream.nextEvent();
      expect(event).toEqual({ id, game: await getJson(server.anonymous, game[way]) });
      expect(schemaFault({ $ref: `#/components/schemas/${schema}` }, event.game)).toBeUndefined();
      expect(JSON.stringify(event).includes(game.id)).toBe(way === 'path');
    };

    await expectEvent(1);
    await server.anonymous.post(`${game.path}/redo`).expect(409);
    for (const [index, action] of ['undo', 'redo', 'restart'].entries()) {
      await server.anonymous.post(`${game.path}/${action}`).expect(200);
      await expectEvent(index + 2);
    }
    await server.anonymous.delete(game.path).expect(204);
    expect(await stream.nextEvent()).toBeUndefined();
  });

  test("an owner's token opens the stream of a private game", async () => {
    const game = await newGame(server.staff);
    const stream = await follow(game.path, { Authorization: `Bearer ${STAFF_TOKEN}` });
    await play(server.staff, game, 'd');
    expect([(await stream.nextEvent()).id, (await stream.nextEvent()).id]).toEqual([0, 1]);
  });

  test.each([
    ['2', 3],
    ['0', 2],
    ['99', 2],
    ['nonsense', 2],
  ])('at version 2, Last-Event-ID: %s resumes with %d', async (lastEventId, first) => {
    const game = await newGame(server.anonymous, HALL);
    for (const key of 'dd') await play(server.anonymous, game, key);
    const stream = await follow(game.watchPath, { 'Last-Event-ID': lastEventId });
    await play(server.anonymous, game, 'd');
    expect((await stream.nextEvent()).id).toBe(first);
  });

  test('the streams of one game share each reading of it', async () => {
    const game = await newGame(server.anonymous);
    const streams = await times(20, (index) => follow(index % 2 ? game.path : game.watchPath));
    const expectEvents = async (id: number) => {
      for (const stream of streams) expect((await stream.nextEvent()).id).toBe(id);
    };
    await expectEvents(0);
    await play(server.anonymous, game, 'd');
    await expectEvents(1);

    const reads = jest.spyOn(server.services.games, 'watch');
    await play(server.anonymous, game, 'a');
    await expectEvents(2);
    expect(reads).toHaveBeenCalledTimes(1);
    reads.mockRestore();
    for (const stream of streams) stream.close();
  });

  test('a slow watcher skips to the newest state, and holds up no other', async () => {
    // Together these events are 16 MB, several times what an unread socket holds.
    const moves = 120;
    const { id, watchPath } = await newGame(server.anonymous, { layout: '50', rows: 256, cols: 256 });
    const [slow, quick] = [await follow(watchPath), await follow(watchPath)];
    await quick.nextEvent();
    for (let version = 1; version <= moves; version++) {
      await server.services.moves.submit({ caller: null, gameId: id, command: { action: 'restart' } });
      expect((await quick.nextEvent()).id).toBe(version);
    }

    const seen = [];
    while (seen.at(-1) !== moves) seen.push((await slow.nextEvent()).id);
    expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
    expect(seen.length).toBeLessThan(moves - 20);
  });

  test('a quiet stream gets heartbeats; leaving frees it, and shutdown ends it', async () => {
    const own = await startServer(await newDatabase(), { heartbeatMs: 20 });
    let stays;
    try {
      const url = `${own.url}${(await newGame(own.anonymous)).watchPath}/events`;
      stays = await openEvents(url);
      await stays.nextEvent();
      expect([await stays.nextBlock(), await stays.nextBlock()]).toEqual(Array(2).fill({ '': 'heartbeat' }));

      const countStreams = async () =>
        /^gridref_event_streams (\d+)/m.exec(await getText(own.staff, '/metrics'))[1];
      const leaves = await openEvents(url);
      expect(await countStreams()).toBe('2');
      leaves.close();
      while ((await countStreams()) !== '1') await setTimeout(10);
    } finally {
      await own.stop();
    }
    expect(await stays.nextEvent()).toBeUndefined();
  });
});
