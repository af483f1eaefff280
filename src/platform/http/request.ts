import type { Logger } from 'pino';
import type { Caller } from '../caller';
import { ErrorCode, Refusal } from '../errors';
import type { Account } from '../fairness/account';
import type { Allowance } from '../fairness/allowance';

declare module 'express-serve-static-core' {
  interface Request {
    id: string;
    /** When its headers came, before any wait for its turn. A change of deadline counts from then. */
    arrivedAt: number;
    log: Logger;
    caller: Caller;
    account: Account;
    /** The rate limits that counted this request, unless they are off. */
    countedBy?: readonly Allowance[];
    /** What it was refused with, for the log. */
    refusal?: Refusal;
  }
}

export function tokenIn(authorization = ''): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1];
}

export function tokenNeeded(): Refusal {
  return new Refusal(ErrorCode.Unauthorized, 'This needs a token. Send it as "Authorization: Bearer TOKEN".');
}
