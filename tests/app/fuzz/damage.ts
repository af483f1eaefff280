import type { Random } from '../../support/random';

const TEXTS = [
  ...['', ' ', '\0', 'a\0b', '\r\n', '\u001b[2J', '\ud800', '😀', 'İß', '%', '\\', "'", '"', '<b>&', '=1+1'],
  ...[
    '__proto__',
    'constructor',
    'null',
    'NaN',
    '1e3',
    '-1',
    '0x10',
    '99(99(99(r)))',
    'a/1',
    'x'.repeat(3_000),
  ],
  ...['999999999999999', '0000-00-00T00:00:00Z', '9999-12-31T23:59:59-23:59', '0001-01-01T00:00:00+23:59'],
];
/** Each one either is refused or asks for little work. */
const NUMBERS = [-1, 0, 0.5, 1e-9, 257, 1_000_001, 2 ** 31, -(2 ** 31) - 1, 2 ** 53, -1e18, 1e21, 1e308];
const OTHERS = [null, true, [], {}, [[]], [null], ['keys'], { toString: 1 }, { length: 1e9 }];

/** Turns good input into input that is probably bad. */
export class Damage {
  constructor(private readonly random: Random) {}

  /** Spoils one place in a JSON value. */
  value(value) {
    const { pick, chance } = this.random;
    if (typeof value === 'string' && chance(0.7)) return this.text(value);
    if (typeof value === 'number' && chance(0.7)) return pick(NUMBERS);
    if (typeof value !== 'object' || value === null || chance(0.08)) {
      return pick(pick([TEXTS, NUMBERS, OTHERS]));
    }

    const entries = Object.entries(value);
    const place = this.random.between(0, Math.max(0, entries.length - 1));
    if (entries.length === 0 || chance(0.1)) entries.push([pick(TEXTS), entries[0]?.[1] ?? 1]);
    else if (chance(0.12)) entries.splice(place, 1);
    else entries[place][1] = this.value(entries[place][1]);
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  text(text: string) {
    const { pick, between, chance } = this.random;
    if (chance(0.4)) return pick(TEXTS);
    const place = between(0, text.length);
    return text.slice(0, place) + pick(TEXTS) + text.slice(place + between(0, 2));
  }

  parameter(value) {
    const isNumber = typeof value === 'number' && this.random.chance(0.7);
    return String(isNumber ? this.random.pick(NUMBERS) : this.text(String(value))).toWellFormed();
  }

  bytes(bytes: Buffer) {
    const { between, chance } = this.random;
    const place = between(0, bytes.length);
    const rest = chance(0.3) ? [] : [Buffer.of(between(0, 255)), bytes.subarray(place + 1)];
    return Buffer.concat([bytes.subarray(0, place), ...rest]);
  }
}
