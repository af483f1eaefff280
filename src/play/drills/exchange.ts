import { unescape } from 'node:querystring';
import type { Request, RequestHandler, Response } from 'express';
import {
  CLIENT_LEFT,
  closesConnection,
  DRILL_WAIT_SECONDS,
  DrillFault,
  type DrillScript,
  type LoggedRequest,
} from '../../engine/drill';
import { Conflict } from '../../platform/db/conflict';
import { Refusal, unavailable } from '../../platform/errors';
import { RateLimited } from '../../platform/fairness/allowance';
import { holdAnswer } from '../../platform/http/hold-answer';
import type { Page } from '../../platform/paging';
import type { PlayedMove } from '../moves';
import { DRILL_ID_PREFIX, isDrillId } from './id';
import type { SeenRequest } from './progress';
import type { Drills } from './service';

declare module 'express-serve-static-core' {
  interface Request {
    /** Only on a request to a drill's game. */
    drill?: DrillExchange;
  }
}

/** One request to a drill's game, from its arrival to its answer. */
export class DrillExchange {
  /** What the drill did to this request on purpose. */
  fault?: DrillFault;
  private readonly at = Date.now();
  private script?: DrillScript;
  private partnerPlayed?: string;
  private page?: LoggedRequest['page'];
  private isCounted = false;

  constructor(
    private readonly drills: Drills,
    private readonly request: Request,
    private readonly response: Response,
    private readonly gameId: string,
    private readonly path: string,
  ) {}

  notePage({ items, next }: Page<unknown>): void {
    this.page = { keys: items.length, hasNext: next !== null };
  }

  readonly commitMove = async (move: PlayedMove): Promise<void> => {
    const outcome = await this.drills.commitMove(move, this.seen());
    this.script = outcome.script;
    this.fault = outcome.fault ?? this.fault;
    this.partnerPlayed ??= outcome.partnerPlayed;
    this.isCounted = outcome.isStored;
    if (outcome.isStored) return;
    // The move is tried again on the changed game, just as it is when a real partner gets in first.
    if (this.fault === DrillFault.PartnerMoved) throw new Conflict();
    throw this.fault === DrillFault.RateLimited
      ? new RateLimited(
          `This is the drill. Send this game nothing for ${DRILL_WAIT_SECONDS} s.`,
          DRILL_WAIT_SECONDS,
        )
      : unavailable('This is the drill. The move was not played, so wait and send it again.');
  };

  /** Counts the request before the client can act on its answer, and gives what to do in that answer's place. */
  async finish(): Promise<(() => void) | undefined> {
    await this.count();
    if (this.fault !== undefined) this.request.countedBy?.forEach((allowance) => allowance.spend(-1));
    if (closesConnection(this.fault)) return () => this.loseAnswer();
    // Browsers, curl and others take a reused connection that dies for a stale one, and silently send the request
    // again. No connection is reused in this game, so that the student's own code gets to see the fault.
    if (!this.response.headersSent && this.script?.faults.some(({ fault }) => closesConnection(fault))) {
      this.response.setHeader('Connection', 'close');
    }
    return undefined;
  }

  private async count(): Promise<void> {
    const { caller, log, refusal, id, socket } = this.request;
    if (!caller) return;
    const hasLeft = !socket.writable;
    const heard = hasLeft
      ? { status: CLIENT_LEFT }
      : { status: this.response.statusCode, code: refusal?.code };
    const answer = closesConnection(this.fault) ? {} : heard;
    try {
      if (!this.isCounted) {
        this.script = await this.drills.count(caller, this.gameId, { ...this.seen(), ...answer });
      } else if (hasLeft) {
        await this.drills.noteMissedAnswer(this.gameId);
      }
    } catch (error) {
      // A request that cannot be counted is not held against the student.
      if (!(error instanceof Refusal)) log.error({ requestId: id, err: error }, 'unexpected error');
    }
  }

  /** A proxy would answer 502, but might also take this replica for broken and turn other games' requests away. */
  private loseAnswer(): void {
    if (this.request.ips.length === 0) {
      this.response.destroy();
      return;
    }
    const body = 'Bad Gateway\n';
    for (const name of ['ETag', 'Retry-After']) this.response.removeHeader(name);
    this.response.status(502).set({ 'Content-Type': 'text/plain', 'Content-Length': String(body.length) });
    this.response.end(body);
  }

  private seen(): SeenRequest {
    const { at, fault, partnerPlayed, page } = this;
    return { at, ...sentIn(this.request, this.path), fault, partnerPlayed, page };
  }
}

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

type Sent = Pick<LoggedRequest, 'method' | 'path' | 'moves' | 'ifMatch' | 'idempotencyKey'>;

const MAX_LENGTH = 64;
/** Of a query, only these are kept: a client could put anything in the rest. */
const PARAMETERS = ['cursor', 'limit'];
const ISSUED_TOKEN = /gr_[\w-]{32}/g;

/** What a drill's log may keep of a request. `path` is what follows the game's own URL. */
function sentIn(request: Request, path: string): Sent {
  const ownToken = request.get('Authorization')?.split(' ').at(-1);
  const clean = (text: string): string =>
    shorten((ownToken ? text.replaceAll(ownToken, '[token]') : text).replace(ISSUED_TOKEN, '[token]'));
  const optional = (value: unknown): string | undefined =>
    typeof value === 'string' ? clean(value) : undefined;

  const query = PARAMETERS.flatMap((name) => {
    const value = request.query[name];
    return typeof value === 'string' ? [`${name}=${value}`] : [];
  });
  const body: unknown = request.body;
  return {
    method: request.method,
    path: clean(query.length > 0 ? `${path}?${query.join('&')}` : path),
    moves: optional(typeof body === 'object' && body !== null && 'moves' in body && body.moves),
    ifMatch: optional(request.get('If-Match')),
    idempotencyKey: optional(request.get('Idempotency-Key')),
  };
}

/** It keeps both ends, since keys often differ only at one of them, and nothing that a terminal would act on. */
function shorten(text: string): string {
  const half = MAX_LENGTH / 2;
  const short = text.length > MAX_LENGTH ? `${text.slice(0, half - 3)}...${text.slice(-half)}` : text;
  return short.replace(/[^ -~]/g, '?');
}
