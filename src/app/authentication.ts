import type { Request } from 'express';
import { isStaff, type Member, Role } from '../platform/caller';
import { ErrorCode, forbidden, Refusal } from '../platform/errors';

export function tokenNeeded(): Refusal {
  return new Refusal(ErrorCode.Unauthorized, 'This needs a token. Send it as "Authorization: Bearer TOKEN".');
}

/** tsoa calls this for routes marked `@Security`. The token itself was checked on admission. */
export function expressAuthentication(
  { caller }: Request,
  _scheme: string,
  scopes: string[] = [],
): Promise<Member> {
  if (caller === null) return Promise.reject(tokenNeeded());
  if (scopes.includes(Role.Staff) && !isStaff(caller)) {
    return Promise.reject(forbidden('Only staff may do this.'));
  }
  return Promise.resolve(caller);
}
