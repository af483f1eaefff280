/** What went wrong, for programs to test. Later releases may add codes. */
export enum ErrorCode {
  MalformedRequest = 'malformed-request',
  Unauthorized = 'unauthorized',
  Forbidden = 'forbidden',
  SolverClosed = 'solver-closed',
  NotFound = 'not-found',
  MethodNotAllowed = 'method-not-allowed',
  RequestTimeout = 'request-timeout',
  GameOver = 'game-over',
  OutOfKeys = 'out-of-keys',
  NothingToUndo = 'nothing-to-undo',
  NothingToRedo = 'nothing-to-redo',
  AttemptClosed = 'attempt-closed',
  NoAttemptsLeft = 'no-attempts-left',
  AssignmentClosed = 'assignment-closed',
  AlreadyExists = 'already-exists',
  AlreadyAttempted = 'already-attempted',
  QuotaExceeded = 'quota-exceeded',
  // Reserved: a repeat waits for the first request, and gets its answer.
  RequestInProgress = 'request-in-progress',
  RulesUnavailable = 'rules-unavailable',
  StaleVersion = 'stale-version',
  TooLarge = 'too-large',
  InvalidInput = 'invalid-input',
  IdempotencyKeyReused = 'idempotency-key-reused',
  RateLimited = 'rate-limited',
  Internal = 'internal',
  Unavailable = 'unavailable',
}

/** One fault in the input. */
export interface FieldError {
  /** The field, parameter or header at fault. */
  field: string;
  /** What is wrong with it. */
  message: string;
}

/** An expected failure, whose message tells the user what to change. Any other error is a bug. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    detail: string,
    readonly errors: readonly FieldError[] = [],
  ) {
    super(detail);
  }
}

/** gridref's own bugs are never refusals, so an internal error that is one comes from a game module. */
export function isModuleFault(error: unknown): error is Refusal {
  return error instanceof Refusal && error.code === ErrorCode.Internal;
}

export function invalidFields(errors: readonly FieldError[]): Refusal {
  const detail = errors.map(({ field, message }) => `${field}: ${message}`).join('\n');
  return new Refusal(ErrorCode.InvalidInput, detail, errors);
}

export function invalid(field: string, message: string): Refusal {
  return invalidFields([{ field, message }]);
}

export function notFound(what: string): Refusal {
  return new Refusal(ErrorCode.NotFound, `There is no ${what}.`);
}

export function forbidden(detail: string): Refusal {
  return new Refusal(ErrorCode.Forbidden, detail);
}

export function unavailable(detail: string): Refusal {
  return new Refusal(ErrorCode.Unavailable, detail);
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}

/** As Node and SQLite give one, such as ENOENT. It is empty if there is none. */
export function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}

/** The character at `index`, quoted so that control characters show. */
export function quoteCharacter(text: string, index: number): string {
  return JSON.stringify(String.fromCodePoint(text.codePointAt(index) ?? 0));
}

export function isUnavailable(error: unknown): error is Refusal {
  return error instanceof Refusal && error.code === ErrorCode.Unavailable;
}

/** For `catch`, where work that the database cannot take now will be done later. */
export function ignoreUnavailable(error: unknown): void {
  if (!isUnavailable(error)) throw error;
}
