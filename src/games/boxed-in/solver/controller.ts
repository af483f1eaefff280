import {
  Body,
  Extension,
  Get,
  Middlewares,
  Path,
  Post,
  Queries,
  Route,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { BaseController } from '../../../app/base-controller';
import { jsonBody } from '../../../platform/http/body';
import { COST } from '../../../platform/http/rate-limits';
import { newSeed } from '../../../platform/ids';
import { GENERATOR_VERSION } from '../generator/generate';
import { resolveRoom } from '../levels/rooms';
import { makeXsb } from '../rules/xsb';
import type { BoxedInHint } from './hint';
import type { Search } from './service';
import { Optimize, type Solution } from './solution';
import {
  DEFAULT_TIME_LIMIT_MS,
  type GenerateRequest,
  type GenerateResponse,
  type SolveRequest,
  type TimeLimit,
} from './wire';

@Route('v1')
@Tags('Solver')
export class SolverController extends BaseController {
  /**
   * Searches for a solution. `optimal: true` and `unsolvable` are proofs; anything less is `gave-up`.
   * Hanging up cancels the search.
   * @summary Solve a Boxed In room
   */
  @Post('boxed-in/solve')
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'How the search ended.')
  @Extension('x-errors', ['solver-closed', 'not-found'])
  async solveRoom(@Body() body: SolveRequest): Promise<Solution> {
    const room = (await resolveRoom(this.services.collections, this.caller, body)).room();
    const optimize = body.optimize ?? Optimize.Any;
    return this.search(body, (search) => this.services.solving.solve(this.caller, room, optimize, search));
  }

  /**
   * Makes a room whose shortest solution has from `minMoves` to `maxMoves` moves.
   * Settings that cannot be met are refused with advice on what to loosen.
   * @summary Generate a Boxed In level
   */
  @Post('boxed-in/generate')
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The level.')
  async generateLevel(@Body() body: GenerateRequest): Promise<GenerateResponse> {
    const { seed = newSeed(), ...settings } = body;
    const { room, par } = await this.search({}, ({ signal }) =>
      this.services.solving.generate(settings, seed, signal),
    );
    return { xsb: makeXsb(room), ...room, par, seed, generatorVersion: GENERATOR_VERSION };
  }

  /**
   * The next key to press in a practice game of either kind. For a lost Boxed In position, it says which boxes
   * are stuck and how many undos get back to one that can be won.
   * @summary Get a hint
   */
  @Get('games/{id}/hint')
  @SuccessResponse(200, 'The hint.')
  @Extension('x-errors', ['forbidden', 'solver-closed'])
  async getHint(@Path() id: string, @Queries() query: TimeLimit): Promise<BoxedInHint> {
    const game = await this.services.games.get(this.caller, id);
    return this.search(query, (search) => this.services.solving.hint(this.caller, game, search));
  }

  /** Charges for the whole time limit at once, so that a burst of searches is slowed, and refunds what is left. */
  private async search<T>(
    { timeLimitMs = DEFAULT_TIME_LIMIT_MS }: TimeLimit,
    work: (search: Search) => Promise<T>,
  ): Promise<T> {
    const startedAt = performance.now();
    this.spend(timeLimitMs * COST.searchMs);
    try {
      return await work({ timeLimitMs, signal: this.hangUp });
    } finally {
      this.spend(Math.min(0, performance.now() - startedAt - timeLimitMs) * COST.searchMs);
    }
  }
}
