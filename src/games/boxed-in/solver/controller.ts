import { Body, Extension, Middlewares, Post, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { BaseController } from '../../../platform/http/base-controller';
import { jsonBody } from '../../../platform/http/body';
import { newSeed } from '../../../platform/ids';
import type { PlayServices } from '../../../play/base-controller';
import { GENERATOR_VERSION } from '../generator/generate';
import { checkGeneratorSettings } from '../generator/settings';
import { boxedIn } from '../index';
import { BOXED_IN_JOBS, Collections } from '../levels/service';
import { makeXsb } from '../rules/xsb';
import { Optimize, type Solution } from './solution';
import type { GenerateRequest, GenerateResponse, SolveRequest } from './wire';

/** Anyone can ask for a search, so one with no token gives up at about a quarter of the usual memory. */
const ANONYMOUS_MEMORY_BYTES = 64 * 2 ** 20;

@Route('v1')
@Tags('Solver')
export class SolverController extends BaseController<PlayServices> {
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
    const room = (await new Collections(this.services).resolveRoom(this.caller, body)).room();
    const optimize = body.optimize ?? Optimize.Any;
    await this.services.hints.requireOpen(this.caller, boxedIn);
    const { timeLimitMs, ...options } = this.search(body);
    const memoryLimitBytes = this.caller ? undefined : ANONYMOUS_MEMORY_BYTES;
    return this.services.workers.search.run(
      BOXED_IN_JOBS,
      'solveRoom',
      { room, optimize, timeLimitMs, memoryLimitBytes },
      options,
    );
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
    checkGeneratorSettings(settings);
    const { room, par } = await this.services.workers.search.run(
      BOXED_IN_JOBS,
      'generateRoom',
      { settings, seed },
      { signal: this.hangUp },
    );
    return { xsb: makeXsb(room), ...room, par, seed, generatorVersion: GENERATOR_VERSION };
  }
}
