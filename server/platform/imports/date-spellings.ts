import { DateTime, Info } from 'luxon';
import type { DateOrder } from '#contract/calls/imports.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { memoize } from '#contract/memoize.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, steadyOffset } from '#server/platform/time/calendar.ts';
import { simplify } from './columns.ts';

/** A date parsed both day-first and month-first. For most formats the two are equal. */
export type ParsedDate = Record<DateOrder, Date | null>;

const LONGEST_DATE = 80;
const TIME =
  /(?:T|,? +(?:at +|à +|- +)?)(?<hour>\d{1,2})[:h](?<minute>\d\d)(?::(?<second>\d\d)(?<fraction>[.,]\d+)?)? *(?:(?<half>[ap])\.?m\.?)? *(?<utc>Z|UTC|GMT)? *(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?)?$/i;
const WEEKDAY =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche)\.?,? +/i;
const ORDINAL = /(?<=\d)(?:st|nd|rd|th|er)\b/i;

const MONTH_NAMES = LANGUAGES.map((locale) => Info.months('long', { locale }).map(simplify));

/** Spreadsheets count days from here. */
const SERIAL_ZERO = Date.UTC(1899, 11, 30);

/** Reads one date. A time without an offset, or a day without a time, is local to `timeZone`. */
export function parseDate(text: string, timeZone: string): ParsedDate {
  if (text.length > LONGEST_DATE) return only(null);
  if (/^\d{10}(?:\.\d+)?$/.test(text)) return only(new Date(Number(text) * 1000));
  if (/^\d{13}$/.test(text)) return only(new Date(Number(text)));
  if (/^[2-7]\d{4}(?:[.,]\d+)?$/.test(text))
    return only(fromSerial(Number(text.replace(',', '.')), timeZone));

  const time = TIME.exec(text);
  const { sinceMidnight, offset } = readTime(time?.groups ?? {});

  function at(midnight: number | null) {
    if (midnight === null || sinceMidnight === null) return null;
    const wall = midnight + sinceMidnight;
    return offset === undefined ? localTime(wall, timeZone) : new Date(wall - offset);
  }
  const { dmy, mdy } = readDay(text.slice(0, time?.index));
  return dmy === mdy ? only(at(dmy)) : { dmy: at(dmy), mdy: at(mdy) };
}

const only = <Value>(value: Value) => ({ dmy: value, mdy: value });

/** `wall` is what the zone's clocks show, read as UTC. */
function localTime(wall: number, timeZone: string) {
  const offset = steadyOffset(timeZone, wall);
  if (offset !== null) return new Date(wall - offset);
  return DateTime.fromMillis(wall, { zone: 'utc' }).setZone(timeZone, { keepLocalTime: true }).toJSDate();
}

const fromSerial = (days: number, timeZone: string) =>
  localTime(SERIAL_ZERO + Math.round(days * 86_400) * 1000, timeZone);

/** Both in milliseconds. The time is null if no clock shows it, and the offset undefined if none is given. */
function readTime(parts: Partial<Record<string, string>>) {
  const number = (text = '0') => Number(text.replace(',', '.'));
  const afternoon = parts.half?.toLowerCase() === 'p' ? 12 : 0;
  const [shown, minute, second] = [number(parts.hour), number(parts.minute), number(parts.second)];
  const hour = parts.half && shown <= 12 ? (shown % 12) + afternoon : shown;
  const millisecond = Math.min(999, Math.round(number(parts.fraction) * 1000));
  const time = hour * HOUR_MS + minute * MINUTE_MS + second * 1000 + millisecond;
  const offset =
    (parts.sign === '-' ? -1 : 1) * (number(parts.hours) * 60 + number(parts.minutes)) * MINUTE_MS;
  return {
    sinceMidnight: minute < 60 && second < 60 && time <= DAY_MS ? time : null,
    offset: (parts.utc ?? parts.sign) ? offset : undefined,
  };
}

/** Each reading of a day as its midnight in UTC. A file's many rows have few days. */
const readDay = memoize((text: string): Record<DateOrder, number | null> => {
  const parts = text
    .replace(WEEKDAY, '')
    .replace(ORDINAL, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .split(/[\s,./-]+/);
  const [first = '', second = '', third = ''] = parts;

  if (parts.length !== 3) return only(null);
  if (/^\d{4}$/.test(first)) return only(midnightOf(first, second, third));
  if (monthNamed(first)) return only(midnightOf(third, first, second));
  if (monthNamed(second)) return only(midnightOf(third, second, first));
  return { dmy: midnightOf(third, second, first), mdy: midnightOf(third, first, second) };
});

function midnightOf(year: string, month: string, day: string): number | null {
  const monthNumber = /^\d\d?$/.test(month) ? Number(month) : monthNamed(month);
  if (!monthNumber || !/^(?:19|2\d)?\d\d$/.test(year) || !/^\d\d?$/.test(day)) return null;
  const date = DateTime.utc(Number(year.padStart(4, '20')), monthNumber, Number(day));
  return date.isValid ? date.toMillis() : null;
}

/** Matches an English or French name, whole or abbreviated, unless it is ambiguous ("jui"). */
function monthNamed(word: string): number | undefined {
  const start = simplify(word);
  if (!/^[a-z]{3,}$/.test(start)) return undefined;
  const months = new Set(
    MONTH_NAMES.flatMap((names) =>
      names.flatMap((name, index) => (name.startsWith(start) ? [index + 1] : [])),
    ),
  );
  return months.size === 1 ? [...months][0] : undefined;
}
