import { Get, Queries, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { BaseController } from '../platform/http/base-controller';
import type { PageQuery } from '../platform/http/wire';
import { slicePage } from '../platform/paging';
import { listGames } from './registry';
import { type KindList, presentKind } from './wire';

@Route('v1/kinds')
@Tags('Start')
export class KindsController extends BaseController {
  /**
   * The two built-in games, and any that the operator has added, each with its settings and opponents.
   * @summary List the kinds of game
   */
  @Get()
  @SuccessResponse(200, 'A page of kinds.')
  listKinds(@Queries() query: PageQuery): Promise<KindList> {
    return this.page(query, (page) => slicePage(page, listGames()), presentKind);
  }
}
