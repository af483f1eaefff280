import { fetchJson, hasStatus } from '../api/client.js';
import { WITH_SCENE } from '../api/games.js';
import { type ApiRequest, request } from '../api/request.js';
import { readSession, writeSession } from '../api/session.js';
import type { Game, WatchedGame } from '../api/types.js';
import { count } from '../ui/format.js';

// An anonymous game's id is its key, so it is kept in the tab and not in the address.

/** A game, and the request that fetched or made it. */
export interface OpenedGame {
  readonly game: Game;
  readonly apiRequest: ApiRequest;
}

/** So that a game which was made on one page still shows that request on the next. */
let newest: { readonly id: string; readonly apiRequest: ApiRequest } | undefined;

/** A new game takes the tab's only way back to the last, so it asks if that one is in progress. */
export function mayDrop(game: WatchedGame | undefined): boolean {
  if (game?.status !== 'playing' || game.turn === 0) return true;
  return confirm(`Start a new game, and drop the one in which you have made ${count(game.turn, 'move')}?`);
}

export async function startGame(
  slot: string,
  apiRequest: ApiRequest<Game>,
  signal: AbortSignal,
): Promise<OpenedGame> {
  const game = await fetchJson(apiRequest, signal);
  writeSession(`game ${slot}`, game.id);
  newest = { id: game.id, apiRequest };
  return { game, apiRequest };
}

/** The game that this tab last started in `slot`, if the server still has it and its rules. */
export async function resumeGame(slot: string, signal: AbortSignal): Promise<OpenedGame | undefined> {
  const id = readSession(`game ${slot}`);
  if (id === undefined) return undefined;
  const apiRequest = request('get', '/v1/games/{id}', { path: { id }, query: WITH_SCENE });
  try {
    return {
      game: await fetchJson(apiRequest, signal),
      apiRequest: newest?.id === id ? newest.apiRequest : apiRequest,
    };
  } catch (error) {
    if (hasStatus(error, 404, 409)) return undefined;
    throw error;
  }
}
