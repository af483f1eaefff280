// Optimistic locking for what staff edit: an answer has a `version`, and a change may send it back as `If-Match`.

import { createHash, randomInt } from 'node:crypto';
import type { Response } from 'express';
import { ErrorCode, Refusal } from './errors';
import { etagOf, type Precondition } from './http/headers';

/** The version of something that does not exist, so `If-Match: "0"` means that there must be none yet. */
export const NO_VERSION = 0;

/** Where a counter of versions starts. It is random, so that something made again under its old id has new versions. */
export function firstVersion(): number {
  return randomInt(1, 2 ** 30);
}

/** A version for a row that has no counter: a 48-bit hash of the values that staff can edit. */
export function versionOf(values: readonly unknown[]): number {
  return 1 + createHash('sha256').update(JSON.stringify(values)).digest().readUIntBE(0, 6);
}

/** Call it inside `retryConflicts`, on a read that the commit guards, so that the check holds at the commit. */
export function requireVersion(precondition: Precondition | undefined, version: number, what: string): void {
  if (!precondition || precondition(version)) return;
  throw new Refusal(
    ErrorCode.StaleVersion,
    `Someone has changed ${what} since you read it, so nothing was stored. Read it again, and repeat your change.`,
  );
}

/** Sends an answer's `version` as its `ETag`. The version covers only what can be edited, so it never gives a 304. */
export function withEtag<Answer extends { version?: number }>(response: Response, answer: Answer): Answer {
  if (answer.version !== undefined) response.setHeader('ETag', etagOf(answer.version));
  delete response.req.headers['if-none-match'];
  return answer;
}
