import type { DrillFault, LoggedRequest } from '../../engine/drill';
import { describeEffect } from '../../engine/drill-log';
import type { Direction } from '../../engine/keys';
import type { ErrorCode } from '../../platform/errors';
import { type Paged, timeOf } from '../../platform/http/wire';

/** A page of the keys that win a drill, in order. */
export interface RouteList extends Paged {
  /** The keys. A page may be short, or even empty, and still have a `next`. */
  items: Direction[];
}

/** One request that a drill's owner sent to its game. Long texts are shortened, and tokens are left out. */
export interface DrillRequest {
  /**
   * From 1. A gap stands for requests that the log had no room for.
   * @isInt
   */
  number: number;
  /**
   * When it arrived.
   * @format date-time
   */
  at: string;
  /** Its HTTP method. */
  method: string;
  /** What followed `/v1/games/{id}` in its URL. */
  path: string;
  /** The `moves` of its body, if that was text. */
  moves: string | null;
  /** Its `If-Match` header. */
  ifMatch: string | null;
  /** Its `Idempotency-Key` header. */
  idempotencyKey: string | null;
  /**
   * The status of the answer, or null if the drill closed the connection. It is 499 if the client stopped waiting.
   * @isInt
   */
  status: number | null;
  /** The error code of the answer, if it had one. */
  code?: ErrorCode;
  /** What the drill did to it on purpose, if anything. */
  fault?: DrillFault;
  /** What the server really did, for people to read. It is empty where there is nothing to say. */
  effect: string;
}

/** A page of a drill's requests, oldest first. */
export interface DrillRequestList extends Paged {
  /** The requests. */
  items: DrillRequest[];
}

export function presentRequest(request: LoggedRequest): DrillRequest {
  const { number, at, method, path, code, fault } = request;
  const { moves = null, ifMatch = null, idempotencyKey = null, status = null } = request;
  const sent = { method, path, moves, ifMatch, idempotencyKey };
  return { number, at: timeOf(at), ...sent, status, code, fault, effect: describeEffect(request) };
}
