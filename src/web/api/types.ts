import type { components } from '../generated/api.js';
import type { Answer } from './request.js';

/** Generated from the OpenAPI file, so a change to the API that breaks a page fails the build. */
export type Schemas = components['schemas'];

export type Assignment = Schemas['Assignment'];
export type Attempt = Schemas['Attempt'];
export type Collection = Schemas['Collection'];
export type Direction = Schemas['Direction'];
export type Game = Schemas['Game'];
export type Grade = Schemas['Grade'];
export type Hint = Answer<'get', '/v1/games/{id}/hint'>;
export type Kind = Answer<'get', '/v1/kinds'>['items'][number];
export type Layer = Schemas['Layer'];
export type Level = Schemas['Level'];
export type Person = Schemas['Person'];
export type Point = Schemas['Point'];
export type Scene = Schemas['Scene'];
export type WatchedGame = Schemas['WatchedGame'];

export interface Paged<T> {
  readonly items: T[];
  readonly next: string | null;
}
