import path from 'node:path';
import type { BrowserContextOptions } from 'playwright-core';
import { ROOT } from '../../support/files';
import { spawnServer } from '../../support/server-process';
import { useSiteOf } from './site';

export const WITH_ICE = { GRIDREF_GAMES: path.join(ROOT, 'examples/games/ice.js') };

/** The page of each sort of game. */
export const GAME_PAGES = [
  ['Boxed In', 'play/levels/starter/3'],
  ['CHASER', 'play/chaser/game'],
  ['an added game', 'play/ice'],
] as const;

/** A site with every sort of game, and what people do on its Play and Watch pages. */
export function usePlaySite(database = () => ':memory:', tab: BrowserContextOptions = {}) {
  const site = useSiteOf(() => spawnServer(database(), WITH_ICE), tab);
  const read = async (id: string, server = site.server) =>
    (await server.anonymous.get(`/v1/games/${id}`).expect(200)).body;
  return Object.assign(site, {
    read,
    /** Opens a game's page, and gives the game that it shows. */
    async play(route: string) {
      // A random deal may wall the player in.
      await site.page.route(/(chaser|ice)\/games/, (deal) => deal.continue({ postData: { seed: 42 } }), {
        times: 1,
      });
      await site.open(route);
      await site.figure('Moves', '0');
      return (await site.server.staff.get('/v1/games?limit=1000')).body.items.at(-1);
    },
    /** Makes legal moves through the API, none of which ends the game. */
    async moveElsewhere(id: string, moves = 1) {
      const { anonymous } = site.server;
      for (let made = 0; made < moves; made++) {
        for (const key of (await read(id)).legalMoves) {
          const { body } = await anonymous.post(`/v1/games/${id}/moves`, { moves: key }).expect(200);
          if (body.status === 'playing') break;
          await anonymous.post(`/v1/games/${id}/undo`).expect(200);
        }
      }
    },
  });
}
