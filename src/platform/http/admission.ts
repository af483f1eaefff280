import type { Request, RequestHandler, Response } from 'express';
import { unavailable } from '../errors';
import { Account } from '../fairness/account';
import { schedule } from '../fairness/scheduler';
import type { Shares } from '../fairness/shares';
import type { HttpSettings } from './settings';

/** The server as a whole holds as many requests as this many callers may have. */
const FULL_SHARES = 5;

export function addressOf(request: Request, { trustProxy }: HttpSettings): string {
  // Express would parse X-Forwarded-For even when it trusts nobody.
  return (trustProxy === 0 ? request.socket.remoteAddress : request.ip) ?? '';
}

/** Opens each request's account, and holds the request back until it is its caller's turn. */
export function admit(shares: Shares, settings: HttpSettings): RequestHandler {
  let inFlight = 0;

  return (request, response, next) => {
    request.arrivedAt = Date.now();
    const share = shares.ofArrival(addressOf(request, settings), request.headers.authorization);
    const account = (request.account = new Account(share));
    if (share.requests >= settings.maxRequests + settings.maxStreams) {
      throw unavailable('Too many of your requests are waiting. Wait for some answers before you send more.');
    }
    if (inFlight >= FULL_SHARES * settings.maxRequests + settings.maxStreams) {
      throw unavailable('Too many requests are waiting. Try again soon.');
    }

    share.requests++;
    inFlight++;
    response.on('close', () => {
      share.requests--;
      inFlight--;
      account.close();
    });
    response.on('prefinish', () => limitUnsent(response, account, settings.requestTimeoutMs));
    // A file is sent as it is read, so one that nobody takes never finishes.
    response.on('pipe', () => response.setTimeout(settings.requestTimeoutMs));
    schedule(account, () => {
      if (!response.destroyed) next();
    });
  };
}

/** What the connection did not take at once stays in memory, so it counts against the caller, and may not stall. */
function limitUnsent(response: Response, account: Account, timeoutMs: number): void {
  const unsent = response.writableLength;
  if (unsent === 0) return;
  account.release();
  if (account.hold(unsent)) response.setTimeout(timeoutMs);
  else response.destroy();
}
