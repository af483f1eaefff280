import { invalid } from './errors';

/** The most that is read of one request's body, or of one file. */
export const MAX_JSON_BYTES = 1024 * 1024;
export const MAX_FILE_BYTES = 16 * 1024 * 1024;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function requireInteger(field: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw invalid(field, `must be a whole number from ${formatCount(min)} to ${formatCount(max)}`);
  }
}
