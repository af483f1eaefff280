import type { PageRequest } from '../paging';

/**
 * No fields: send `{}` or nothing.
 * @example {}
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it makes tsoa refuse any field
export interface NoFields {}

export interface PageQuery {
  /**
   * The most items to return; the default is 100. A page of very large items may hold fewer.
   * @isInt
   * @minimum 1
   * @maximum 1000
   */
  limit?: number;
  /** The `next` of the page before. */
  cursor?: string;
}

const DEFAULT_LIMIT = 100;

export function pageRequestOf({ limit = DEFAULT_LIMIT, cursor }: PageQuery): PageRequest {
  return { limit, cursor };
}

export interface Paged {
  /** The `cursor` for the next page, or null on the last one. */
  next: string | null;
}

export function timeOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString();
}

export const DEFAULT_TIME_LIMIT_MS = 2_000;

export interface TimeLimit {
  /**
   * How long to search before giving up. The default is 2,000.
   * @isInt
   * @minimum 1
   * @maximum 60000
   */
  timeLimitMs?: number;
}

export interface EncodingQuery {
  /** How the file was saved, such as `utf-8`, `windows-1250`, `gbk` or `shift_jis`. The default is a guess. */
  encoding?: string;
}
