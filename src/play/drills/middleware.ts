import { unescape } from 'node:querystring';
import type { RequestHandler } from 'express';
import { holdAnswer } from '../../platform/http/hold-answer';
import { DrillExchange } from './exchange';
import { DRILL_ID_PREFIX, isDrillId } from './id';
import type { Drills } from './service';

const GAME_PATH = /^\/v1\/games\/([^/]+)(.*)$/i;
/** Reading the log is no request to the game, so a student can watch it while their client runs. */
const LOG_PATH = /^\/requests\/?$/i;

/** Follows each request to a drill's game. It comes before authentication, so that it sees a real 429 too. */
export function followDrills(drills: Drills): RequestHandler {
  return (request, response, next) => {
    // The router also accepts an id that is written with %-escapes.
    if (request.url.includes(DRILL_ID_PREFIX) || request.url.includes('%')) {
      const [, escapedId = '', path = ''] = GAME_PATH.exec(request.path) ?? [];
      const id = unescape(escapedId);
      if (isDrillId(id) && !LOG_PATH.test(path)) {
        const exchange = (request.drill = new DrillExchange(drills, request, response, id, path));
        holdAnswer(response, () => exchange.finish());
      }
    }
    next();
  };
}
