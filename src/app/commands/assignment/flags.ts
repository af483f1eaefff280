import { InvalidArgumentError } from 'commander';
import { parseZonedTime } from '../../../platform/text/time';

const DECIMAL = /^(\d+\.?\d*|\.\d+)$/;

/** An option parser for amounts such as points, fractions allowed. */
export function amount(max: number): (text: string) => number {
  return (text) => {
    const value = DECIMAL.test(text.trim()) ? Number(text) : NaN;
    if (value <= max) return value;
    throw new InvalidArgumentError(`Give a number from 0 to ${max}.`);
  };
}

/** As `amount`, for one that may be negative, and whose range the task knows. */
export function signedAmount(text: string): number {
  if (DECIMAL.test(text.trim().replace(/^-/, ''))) return Number(text);
  throw new InvalidArgumentError('Give a number.');
}

/** A flag's time in UTC, null for `none`, or undefined if the flag was not given. It may be `now`. */
export function timeOrNone(flag: string, text: string | undefined): string | null | undefined {
  if (text === undefined) return undefined;
  if (/^now$/i.test(text)) return new Date().toISOString();
  return /^(none|never)$/i.test(text) ? null : new Date(parseZonedTime(flag, text)).toISOString();
}
