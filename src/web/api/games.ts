import { ApiError, fetchJson, getAll, hasStatus } from './client.js';
import { type ApiRequest, request } from './request.js';
import type { Schema } from './spec.js';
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

export function kindNamed(kinds: readonly Kind[], name: string): Kind {
  const kind = kinds.find((each) => each.kind === name);
  if (!kind) throw new ApiError('This server has no such game.', 404);
  return kind;
}

/** A game's settings in the form that the OpenAPI file would give them, from which controls are made. */
export function settingsSchema({ settings }: Kind): Schema {
  const schemaOf = ({ default: value, min, max, choices, description }: Kind['settings'][string]): Schema => {
    const common = { default: value, description };
    if (Array.isArray(value)) return { ...common, type: 'array', items: { type: 'string' } };
    const type = [value, min, max].every(Number.isInteger) ? 'integer' : typeof value;
    return { ...common, type, minimum: min, maximum: max, enum: choices };
  };
  const properties = Object.entries(settings).map(([name, setting]) => [name, schemaOf(setting)] as const);
  return { type: 'object', properties: Object.fromEntries(properties) };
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
