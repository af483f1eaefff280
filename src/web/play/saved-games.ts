import { type Call, fetchJson, hasStatus, path } from '../api/client.js';
import { recall, remember } from '../api/session.js';
import type { Game } from '../api/types.js';

// An anonymous game's id is its key, so it is kept in the tab and not in the address.

/** A game, and the request that fetched or made it. */
export interface Opened {
  readonly game: Game;
  readonly call: Call;
}

/** So that a game which was made on one page still shows that request on the next. */
let newest: { readonly id: string; readonly call: Call } | undefined;

export async function startGame(slot: string, call: Call, signal: AbortSignal): Promise<Opened> {
  const game = await fetchJson<Game>(call, signal);
  remember(`game ${slot}`, game.id);
  newest = { id: game.id, call };
  return { game, call };
}

/** The game that this tab last started in `slot`, if the server still has it. */
export async function resumeGame(slot: string, signal: AbortSignal): Promise<Opened | undefined> {
  const id = recall(`game ${slot}`);
  if (id === undefined) return undefined;
  const call = { path: path`v1/games/${id}` };
  try {
    return { game: await fetchJson<Game>(call, signal), call: newest?.id === id ? newest.call : call };
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}
