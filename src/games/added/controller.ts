import {
  Body,
  Extension,
  Header,
  Middlewares,
  Path,
  Post,
  Query,
  Route,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { NextFunction, Request, Response } from 'express';
import { notFound } from '../../platform/errors';
import { jsonBody } from '../../platform/http/body';
import { newSeed } from '../../platform/ids';
import { excerpt } from '../../platform/text/excerpt';
import { jobsIn } from '../../platform/workers/jobs';
import { BaseGameController } from '../../play/base-controller';
import type { Game } from '../../play/wire';
import type { AddedGame } from '.';
import type * as Jobs from './jobs';
import { findAddedGame } from './loaded';
import { isRouteName } from './routes';
import type { AddedGameRequest } from './wire';

const ADDED_JOBS = jobsIn<typeof Jobs>(__dirname);

function requireGame(kind: string): AddedGame {
  const game = findAddedGame(kind.toLowerCase());
  if (!game) throw notFound(`game of the kind ${excerpt(kind)} on this server. GET /v1/kinds lists them`);
  return game;
}

/** The path also fits others, such as `/v1/collections/games`, which keep their own answers. */
function onlyAddedGames({ params }: Request, _response: Response, next: NextFunction): void {
  const kind = String(params.kind);
  if (isRouteName(kind)) {
    next('route');
  } else {
    requireGame(kind);
    next();
  }
}

@Route('v1')
@Tags('Start')
@Middlewares(onlyAddedGames, jsonBody)
export class AddedGameController extends BaseGameController {
  /**
   * Deals a practice game of a kind that this server's operator has added. Its own figures are in `details`.
   * @summary Start an added game
   * @param kind A `kind` from `GET /v1/kinds`.
   * @example kind "ice"
   */
  @Post('{kind}/games')
  @SuccessResponse(201, 'The new game.')
  @Extension('x-errors', ['quota-exceeded'])
  createAddedGame(
    @Path() kind: string,
    @Body() body: AddedGameRequest,
    @Header('Idempotency-Key') key?: string,
    @Query() scene?: boolean,
  ): Promise<Game> {
    const game = requireGame(kind);
    const { seed = newSeed(), ...request } = body;
    const input = { kind: game.kind, seed, request };
    return this.create(game.kind, body, { key, scene }, async () =>
      game.load(await this.services.workers.modules.play.run(ADDED_JOBS, 'deal', input)),
    );
  }
}
