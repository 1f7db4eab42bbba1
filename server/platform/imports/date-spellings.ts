import { DateTime, FixedOffsetZone, Info, type Zone } from 'luxon';
import type { DateOrder } from '#contract/calls/imports.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { simplify } from './columns.ts';

/** A date parsed both day-first and month-first. For most formats the two are equal. */
export type ParsedDate = Record<DateOrder, Date | null>;

interface CalendarDate {
  year: number;
  month: number;
  day: number;
}

const LONGEST_DATE = 80;
const TIME =
  /(?:T|,? +(?:at +|à +|- +)?)(?<hour>\d{1,2})[:h](?<minute>\d\d)(?::(?<second>\d\d)(?<fraction>[.,]\d+)?)? *(?:(?<half>[ap])\.?m\.?)? *(?<utc>Z|UTC|GMT)? *(?:(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?)?$/i;
const WEEKDAY =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche)\.?,? +/i;
const ORDINAL = /(?<=\d)(?:st|nd|rd|th|er)\b/i;

const MONTH_NAMES = LANGUAGES.map((locale) => Info.months('long', { locale }).map(simplify));

/** Spreadsheets count days from here. */
const SERIAL_ZERO = { year: 1899, month: 12, day: 30 };

/** Reads one date. A time without an offset, or a day without a time, is local to `timeZone`. */
export function parseDate(text: string, timeZone: string): ParsedDate {
  if (text.length > LONGEST_DATE) return only(null);
  if (/^\d{10}(?:\.\d+)?$/.test(text)) return only(new Date(Number(text) * 1000));
  if (/^\d{13}$/.test(text)) return only(new Date(Number(text)));
  if (/^[2-7]\d{4}(?:[.,]\d+)?$/.test(text))
    return only(fromSerial(Number(text.replace(',', '.')), timeZone));

  const time = TIME.exec(text);
  const { zone, ...clock } = readTime(time?.groups ?? {}, timeZone);
  const at = (date: CalendarDate | null) =>
    date && validDate(DateTime.fromObject({ ...date, ...clock }, { zone }));

  const { dmy, mdy } = readDay(text.slice(0, time?.index));
  return dmy === mdy ? only(at(dmy)) : { dmy: at(dmy), mdy: at(mdy) };
}

const only = <Value>(value: Value) => ({ dmy: value, mdy: value });
const validDate = (date: DateTime) => (date.isValid ? date.toJSDate() : null);

const fromSerial = (days: number, timeZone: string) =>
  validDate(
    DateTime.fromObject(SERIAL_ZERO, { zone: 'utc' })
      .plus({ seconds: Math.round(days * 86_400) })
      .setZone(timeZone, { keepLocalTime: true }),
  );

function readTime(parts: Partial<Record<string, string>>, timeZone: string) {
  const number = (name: string) => Number(parts[name]?.replace(',', '.') ?? 0);
  const offset = (parts.sign === '-' ? -1 : 1) * (number('hours') * 60 + number('minutes'));
  const zone: Zone | string = (parts.utc ?? parts.sign) ? FixedOffsetZone.instance(offset) : timeZone;
  const afternoon = parts.half?.toLowerCase() === 'p' ? 12 : 0;
  return {
    zone,
    hour: parts.half && number('hour') <= 12 ? (number('hour') % 12) + afternoon : number('hour'),
    minute: number('minute'),
    second: number('second'),
    millisecond: Math.min(999, Math.round(number('fraction') * 1000)),
  };
}

function readDay(text: string): Record<DateOrder, CalendarDate | null> {
  const parts = text
    .replace(WEEKDAY, '')
    .replace(ORDINAL, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .split(/[\s,./-]+/);
  const [first = '', second = '', third = ''] = parts;

  if (parts.length !== 3) return only(null);
  if (/^\d{4}$/.test(first)) return only(calendarDate(first, second, third));
  if (monthNamed(first)) return only(calendarDate(third, first, second));
  if (monthNamed(second)) return only(calendarDate(third, second, first));
  return { dmy: calendarDate(third, second, first), mdy: calendarDate(third, first, second) };
}

function calendarDate(year: string, month: string, day: string): CalendarDate | null {
  const monthNumber = /^\d\d?$/.test(month) ? Number(month) : monthNamed(month);
  if (!monthNumber || !/^(?:19|2\d)?\d\d$/.test(year) || !/^\d\d?$/.test(day)) return null;
  return { year: Number(year.padStart(4, '20')), month: monthNumber, day: Number(day) };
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
