import { Info } from 'luxon';
import { DAY_MS, MINUTE_MS, QUARTER_HOUR_MS } from '#server/platform/time/calendar.ts';
import type { Scanned } from './fields.ts';
import { stampOf, type Stamp } from './relay-prefix.ts';

export interface TimeSettings {
  /** For lines that give a local time and no zone. */
  timeZone: string;
  now: Date;
}

/** Seconds, milliseconds, microseconds or nanoseconds: FortiOS has changed the unit between versions. */
const EPOCH = /^[1-9]\d{9}(?:\d{3}){0,3}$/;
const DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)$/;
const TIME = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?$/;
const ZONE = /^(?:Z|UTC|GMT)?(?:([+-])(\d\d?):?([0-5]\d)?)?$/i;
const FIRST_YEAR = 1970;

/**
 * When a line was logged, in epoch milliseconds: by `eventtime`, else its date and time, else by when a
 * collector or relay took it in. `timestamp` is never used, as it may be local time posing as an epoch.
 */
export function timeOf({ fields, prefix }: Scanned, settings: TimeSettings): number | 'none' | 'unreadable' {
  const exact = fromEpoch(fields.eventTime);
  if (exact !== undefined) return exact;

  const { date, time = '00:00', zone } = fields;
  if (date) return fromStamp({ date, time, zone }, settings.timeZone) ?? 'unreadable';

  const collected = fromEpoch(fields.collectedAt);
  if (collected !== undefined) return collected;

  // The relay's zone may be ahead of UTC.
  const tomorrow = new Date(settings.now.getTime() + DAY_MS).toISOString().slice(0, 10);
  const relayed = stampOf(prefix, tomorrow);
  if (relayed) return fromStamp(relayed, settings.timeZone) ?? 'unreadable';
  return fields.eventTime ? 'unreadable' : 'none';
}

/** Truncates the digits, since nanoseconds exceed a number's precision. */
const fromEpoch = (digits = '') =>
  EPOCH.test(digits) ? Number(digits.slice(0, 13).padEnd(13, '0')) : undefined;

function fromStamp({ date, time, zone }: Stamp, timeZone: string) {
  const day = DATE.exec(date);
  const clock = TIME.exec(time);
  if (!day || !clock) return undefined;

  const [year, month] = [Number(day[1]), Number(day[2]) - 1];
  const wall = Date.UTC(
    year,
    month,
    Number(day[3]),
    Number(clock[1]),
    Number(clock[2]),
    Number(clock[3] ?? 0),
  );
  // `Date` would roll 30 February over into March.
  if (year < FIRST_YEAR || new Date(wall).getUTCMonth() !== month) return undefined;

  const minutes = zone ? writtenOffset(zone) : zoneOffset(wall, timeZone);
  return minutes === undefined ? undefined : wall - minutes * MINUTE_MS;
}

function writtenOffset(zone: string) {
  const parts = ZONE.exec(zone);
  if (!parts) return undefined;
  const [, sign, hours = 0, minutes = 0] = parts;
  return Number(hours) > 14 ? undefined : (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** Offsets are cached, since looking one up costs more than parsing a whole line. */
const MOST_CACHED_OFFSETS = 10_000;
const offsets = new Map<string, number>();

function zoneOffset(wall: number, timeZone: string) {
  const key = `${Math.floor(wall / QUARTER_HOUR_MS)} ${timeZone}`;
  let offset = offsets.get(key);
  if (offset === undefined) {
    const zone = Info.normalizeZone(timeZone);
    offset = zone.offset(wall - zone.offset(wall) * MINUTE_MS);
    if (offsets.size === MOST_CACHED_OFFSETS) offsets.clear();
    offsets.set(key, offset);
  }
  return offset;
}
