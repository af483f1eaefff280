import { invalid } from '../errors';
import { excerpt } from './excerpt';

const EXAMPLE = '2027-03-01T09:00:00+13:00';
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(.*))?$/i;
const OFFSET = /^(?:UTC|GMT)?([+-])([01]?\d)(?::?([0-5]\d))?$/i;
const EARLIEST = 0;
const LATEST = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

/** Milliseconds since 1970. A zone is required, as the server's own is seldom the one that was meant. */
export function parseZonedTime(field: string, text: string): number {
  const refuse = (fault: string): never => {
    throw invalid(field, `${excerpt(text)} ${fault}; write it like ${EXAMPLE}`);
  };
  const parts: (string | undefined)[] = TIME.exec(text.trim()) ?? refuse('is not a date and time');
  const [, date = '', hour, minute = '', second = '00', fraction = '', zone = ''] = parts;
  if (hour === undefined) return refuse('has no time of day or time zone');
  if (zone === '') return refuse('has no time zone');
  const offset = minutesAhead(zone) ?? refuse('has no time zone in the form Z or +13:00');

  const clock = `${date}T${hour.padStart(2, '0')}:${minute}:${second}.${fraction.padEnd(3, '0').slice(0, 3)}Z`;
  const asIfUtc = new Date(clock);
  // Date rolls 30 February over into March, so the time must read the same on the way back.
  if (asIfUtc.toJSON() !== clock) return refuse('is not a real date and time');
  const time = asIfUtc.getTime() - offset * 60_000;
  return time >= EARLIEST && time <= LATEST ? time : refuse('is not in the years 1970 to 9999');
}

function minutesAhead(zone: string): number | undefined {
  if (/^(Z|UTC|GMT)$/i.test(zone)) return 0;
  const parts: (string | undefined)[] | null = OFFSET.exec(zone);
  if (!parts) return undefined;
  const [, sign, hours, minutes = '0'] = parts;
  const size = 60 * Number(hours) + Number(minutes);
  if (size > 14 * 60) return undefined;
  return sign === '-' ? -size : size;
}
