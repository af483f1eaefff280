import { send } from '../api/client.js';
import { request } from '../api/request.js';
import type { WatchedGame } from '../api/types.js';
import { fieldScene, roomScene, type Scene, sceneOf } from '../board/scene.js';

/** A game at one turn. */
export interface Frame {
  readonly turn: number;
  readonly scene: Scene;
  readonly energy?: number;
}

export function latestFrame(game: WatchedGame): Frame {
  return { turn: game.turn, scene: sceneOf(game), energy: game.chaser?.energy };
}

export async function fetchFrame(game: WatchedGame, turn: number, signal: AbortSignal): Promise<Frame> {
  // Boxed In's text does not show a target under the person.
  const query = { turn, format: game.boxedIn ? 'layout' : 'text' } as const;
  const board = request('get', '/v1/watch/{watchId}/board', {
    path: { watchId: game.watchId },
    query,
    token: null,
  });
  const text = await (await send(board, signal)).text();
  if (game.boxedIn) return { turn, scene: roomScene(game, text) };
  const lines = text.split('\n');
  return {
    turn,
    scene: fieldScene(lines.slice(0, game.rows)),
    energy: Number(lines[game.rows].split(':')[1]),
  };
}

export function targetsLeft({ scene }: Frame): number {
  return (
    scene.cellsOf('quarry').length + scene.cellsOf('target').length - scene.cellsOf('box-on-target').length
  );
}
