import type { Request, RequestHandler } from 'express';
import type { Member } from '../platform/caller';
import { ErrorCode, Refusal } from '../platform/errors';
import { RateLimits } from '../platform/http/rate-limits';
import type { HttpSettings } from '../platform/http/settings';
import { tokenNeeded } from './authentication';

const API_PATH = /^\/v1\/(?:(games|watch)\/([\w-]{1,32}))?/i;

/** Decides who is calling the API, and whether they may do so now. */
export function admit({ rateLimit, anonymous, trustProxy }: HttpSettings): RequestHandler {
  const limits = rateLimit > 0 ? new RateLimits(rateLimit) : undefined;
  const charge = (request: Request, gameId?: string): void => {
    // Express would parse X-Forwarded-For even when it trusts nobody.
    const address = (trustProxy === 0 ? request.socket.remoteAddress : request.ip) ?? '';
    request.budget = limits?.admit({ address, memberId: request.caller?.id, gameId });
  };

  return (request, _response, next) => {
    const match = API_PATH.exec(request.path);
    const { authorization, host } = request.headers;
    if (host === undefined && request.httpVersion === '1.1') {
      throw new Refusal(ErrorCode.MalformedRequest, 'Send a Host header: HTTP/1.1 requires one.');
    }
    if (!match) {
      next();
    } else if (authorization === undefined) {
      const isWatching = match.at(1) === 'watch';
      if (!anonymous && !isWatching) throw tokenNeeded();
      charge(request, match.at(2));
      next();
    } else {
      identify(request, authorization)
        .then((member) => {
          request.caller = member ?? null;
          charge(request);
          next(member ? undefined : wrongToken());
        })
        .catch(next);
    }
  };
}

async function identify(request: Request, authorization: string): Promise<Member | undefined> {
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  return token === undefined ? undefined : request.context.services.tokens.identify(token);
}

function wrongToken(): Refusal {
  const detail =
    'This token is unknown or revoked. Send "Authorization: Bearer TOKEN" with a valid one, or no header.';
  return new Refusal(ErrorCode.Unauthorized, detail);
}
