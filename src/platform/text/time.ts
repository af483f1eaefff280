import { z } from 'zod';
import { invalid } from '../errors';
import { excerpt } from './excerpt';

const EXAMPLE = '2027-03-01T09:00:00+13:00';
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(.*))?$/i;
const OFFSET = /^(?:UTC|GMT)?([+-])([01]?\d)(?::?([0-5]\d))?$/i;
const ISO_TIME = z.iso.datetime({ offset: true });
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
  const offset = isoOffset(zone) ?? refuse('has no time zone in the form Z or +13:00');

  const iso = `${date}T${hour.padStart(2, '0')}:${minute}:${second}.${fraction.padEnd(3, '0').slice(0, 3)}${offset}`;
  // Date alone would roll 30 February over into March.
  if (!ISO_TIME.safeParse(iso).success) return refuse('is not a real date and time');
  const time = Date.parse(iso);
  return time >= EARLIEST && time <= LATEST ? time : refuse('is not in the years 1970 to 9999');
}

function isoOffset(zone: string): string | undefined {
  if (/^(Z|UTC|GMT)$/i.test(zone)) return 'Z';
  const parts: (string | undefined)[] | null = OFFSET.exec(zone);
  if (!parts) return undefined;
  const [, sign = '', hours = '', minutes = '00'] = parts;
  const size = `${hours.padStart(2, '0')}:${minutes}`;
  return size <= '14:00' ? sign + size : undefined;
}
