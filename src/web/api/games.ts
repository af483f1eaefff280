import { ApiError, fetchJson, getAll, hasStatus } from './client.js';
import { type ApiRequest, request } from './request.js';
import type { Kind, Scene, WatchedGame } from './types.js';

/** The query that adds the scene to a game or a level. */
export const WITH_SCENE = { scene: true };

/** The scene of a game or a level that was asked for `WITH_SCENE`. */
export function sceneOf({ scene }: { readonly scene?: Scene }): Scene {
  if (!scene) throw new Error('The server sent no scene to draw. Reload the page.');
  return scene;
}

export function fetchKinds(signal: AbortSignal): Promise<Kind[]> {
  return getAll('/v1/kinds', { token: null, signal });
}

export async function fetchKindTitle(kind: string, signal: AbortSignal): Promise<string> {
  return (await fetchKinds(signal)).find((each) => each.kind === kind)?.title ?? kind;
}

export function watchRequest(watchId: string): ApiRequest<WatchedGame> {
  return request('get', '/v1/watch/{watchId}', { path: { watchId }, query: WITH_SCENE, token: null });
}

export async function fetchWatched(watchId: string, signal: AbortSignal): Promise<WatchedGame> {
  try {
    return await fetchJson(watchRequest(watchId), signal);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    throw new ApiError('There is no such game. It may have been deleted, or its link may be wrong.', 404);
  }
}
