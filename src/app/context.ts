import type { Logger } from 'pino';
import type { Caller } from '../platform/caller';
import type { Refusal } from '../platform/errors';
import type { Account } from '../platform/fairness/account';
import type { Allowance } from '../platform/fairness/allowance';
import type { Metrics } from '../platform/http/metrics';
import type { EventStreams } from '../play/event-streams';
import type { DrillExchange } from './drills/exchange';
import type { Services } from './services';

/** What every request to one server shares. */
export interface ServerContext {
  readonly services: Services;
  readonly streams: EventStreams;
  readonly metrics: Metrics;
  readonly log: Logger;
}

declare module 'express-serve-static-core' {
  interface Request {
    context: ServerContext;
    id: string;
    caller: Caller;
    account: Account;
    /** The rate limits that counted this request, unless they are off. */
    countedBy?: readonly Allowance[];
    /** What it was refused with, for the log. */
    refusal?: Refusal;
    /** Only on a request to a drill's game. */
    drill?: DrillExchange;
  }
}
