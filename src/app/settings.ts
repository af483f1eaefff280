import { isIP } from 'node:net';
import { InvalidArgumentError } from 'commander';
import { DEFAULT_DB } from '../course/command';
import { wholeNumber } from '../platform/cli/options';
import { invalid } from '../platform/errors';
import { DEFAULT_HTTP_SETTINGS, type HttpSettings } from '../platform/http/settings';
import { DEFAULT_POLICY, SolverAccess } from '../play/policy';
import type { ServiceSettings } from './services';

export interface Settings extends HttpSettings, ServiceSettings {
  readonly port: number;
  readonly host: string;
  readonly db: string;
  readonly logLevel: string;
  readonly logFormat: 'pretty' | 'json';
}

export interface ServeFlags {
  readonly port?: string;
  readonly host?: string;
  readonly db?: string;
}

type Parser<T> = (text: string) => T;

const LOG_LEVELS = ['silent', 'error', 'warn', 'info'];
const NO_LIMIT = Number.MAX_SAFE_INTEGER;

export function dbOf({ db }: ServeFlags): string {
  return read('GRIDREF_DB', someText, DEFAULT_DB, ['--db', db]);
}

/** Reads flags and the environment. A flag wins over its variable, and a bad value is refused by name. */
export function readSettings(flags: ServeFlags): Settings {
  const http = DEFAULT_HTTP_SETTINGS;
  const policy = DEFAULT_POLICY;
  return {
    ...http,
    ...policy,
    port: read('PORT', wholeNumber(0, 65_535), 3000, ['--port', flags.port]),
    host: read('GRIDREF_HOST', someText, '127.0.0.1', ['--host', flags.host]),
    db: dbOf(flags),
    staffToken: read<string | undefined>('GRIDREF_STAFF_TOKEN', token, undefined),
    anonymous: read('GRIDREF_ANONYMOUS', onOrOff, http.anonymous),
    solver: read(
      'GRIDREF_SOLVER',
      oneOf([SolverAccess.Auto, SolverAccess.Open, SolverAccess.Closed]),
      policy.solver,
    ),
    searchThreads: read<number | undefined>('GRIDREF_SOLVER_THREADS', wholeNumber(1, 256), undefined),
    rateLimit: read('GRIDREF_RATE_LIMIT', wholeNumber(0, 1_000_000_000), http.rateLimit),
    trustProxy: read('GRIDREF_TRUST_PROXY', proxies, http.trustProxy),
    publicUrl: read<string | undefined>('GRIDREF_PUBLIC_URL', webAddress, undefined),
    maxStreams: read('GRIDREF_MAX_STREAMS', wholeNumber(0, NO_LIMIT), http.maxStreams),
    gamesPerToken: read('GRIDREF_GAMES_PER_TOKEN', wholeNumber(0, NO_LIMIT), policy.gamesPerToken),
    gamesInAll: read('GRIDREF_GAMES_IN_ALL', wholeNumber(0, NO_LIMIT), policy.gamesInAll),
    practiceAttempts: read('GRIDREF_PRACTICE_ATTEMPTS', wholeNumber(0, NO_LIMIT), policy.practiceAttempts),
    logLevel: read('GRIDREF_LOG_LEVEL', oneOf(LOG_LEVELS), 'info'),
    logFormat: read(
      'GRIDREF_LOG_FORMAT',
      oneOf(['pretty', 'json'] as const),
      process.stdout.isTTY ? 'pretty' : 'json',
    ),
  };
}

/** An empty variable counts as unset. Errors never quote the value, which may be a secret. */
function read<T>(variable: string, parse: Parser<T>, fallback: T, flag?: [string, string | undefined]): T {
  const [name, text] =
    flag?.[1] === undefined ? [variable, process.env[variable]?.trim() || undefined] : flag;
  try {
    return text === undefined ? fallback : parse(text);
  } catch (error) {
    throw error instanceof InvalidArgumentError ? invalid(name, error.message) : error;
  }
}

function someText(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

function token(text: string): string {
  if (!/^[!-~]+$/.test(text)) {
    throw new InvalidArgumentError('Use only ASCII letters, digits and punctuation.');
  }
  return text;
}

function webAddress(text: string): string {
  if (!/^https?:\/\/[^\s?#@]+$/i.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError('Give an address such as https://example.edu/gridref.');
  }
  return new URL(text).href.replace(/\/+$/, '');
}

function oneOf<T extends string>(choices: readonly T[]): Parser<T> {
  return (text) => {
    const choice = choices.find((each) => each === text.toLowerCase());
    if (choice === undefined) throw new InvalidArgumentError(`Give one of ${choices.join(', ')}.`);
    return choice;
  };
}

export function onOrOff(text: string): boolean {
  if (/^(on|true|yes|1)$/i.test(text)) return true;
  if (/^(off|false|no|0)$/i.test(text)) return false;
  throw new InvalidArgumentError('Give on or off.');
}

function proxies(text: string): number | readonly string[] {
  if (/^\d+$/.test(text)) return Number(text);
  const entries = text.split(',').map((entry) => entry.trim());
  if (entries.every(isProxy)) return entries;
  throw new InvalidArgumentError(
    'Give the number of proxies, or their addresses or subnets with commas between.',
  );
}

function isProxy(entry: string): boolean {
  if (['loopback', 'linklocal', 'uniquelocal'].includes(entry)) return true;
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
  const longest = isIP(address) === 4 ? 32 : 128;
  return isIP(address) !== 0 && Number(bits) >= 1 && Number(bits) <= longest;
}
