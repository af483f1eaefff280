/**
 * An added game's settings, all optional. A game for two also takes `opponent`, which is `random` by default, and
 * `seat`, which is 1 or 2. A running server's own `/openapi.json` lists those of each game.
 * @example {"seed": 42}
 */
export interface AddedGameRequest {
  [setting: string]: unknown;
  /**
   * The same seed and settings give the same game. Without one, a seed below 2^31 is chosen.
   * @isLong
   * @minimum 0
   * @maximum 9007199254740991
   */
  seed?: number;
}

/** An added game's own figures: numbers, texts and booleans. A practice game also has its `seed`. */
export interface AddedGameDetails {
  [figure: string]: unknown;
}

/** An added game's settings, by name. */
export interface AddedGameSettings {
  [setting: string]: unknown;
}
