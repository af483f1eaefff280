import { Extension, Get, Path, Queries, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { BaseController } from '../platform/http/base-controller';
import type { TimeLimit } from '../platform/http/wire';
import type { PlayServices } from './base-controller';
import type { BoxedInHint } from './wire';

@Route('v1')
@Tags('Solver')
export class HintsController extends BaseController<PlayServices> {
  /**
   * The next key to press in a practice game of any kind. For a lost Boxed In position, it says which boxes
   * are stuck and how many undos get back to one that can be won.
   * @summary Get a hint
   */
  @Get('games/{id}/hint')
  @SuccessResponse(200, 'The hint.')
  @Extension('x-errors', ['forbidden', 'solver-closed'])
  async getHint(@Path() id: string, @Queries() query: TimeLimit): Promise<BoxedInHint> {
    const game = await this.services.games.get(this.caller, id);
    return this.services.hints.hint(this.caller, game, this.search(query));
  }
}
