import type { Request, Response } from 'express';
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
import type { Page } from '../../platform/paging';
import type { PlayedMove } from '../moves';
import type { SeenRequest } from './progress';
import { sentIn } from './sent';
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
