import { groupTimeZone } from './api/meta.ts';
import { currentLanguage } from './language.ts';

/** Stands for a value that is missing. */
export const DASH = '–';

type Maybe<Value> = Value | null | undefined;

/** Making an `Intl` format is slow, and a table asks for the same one in every row. */
function remembered<Format>(create: (key: string) => Format): (key: string) => Format {
  const formats = new Map<string, Format>();
  return (key) => {
    const format = formats.get(key) ?? create(key);
    formats.set(key, format);
    return format;
  };
}

function numberFormatter(options: Intl.NumberFormatOptions) {
  const formatIn = remembered((language) => new Intl.NumberFormat(language, options));
  return (value: Maybe<number>): string => (value == null ? DASH : formatIn(currentLanguage()).format(value));
}

const TWO_DECIMALS = { minimumFractionDigits: 2, maximumFractionDigits: 2 };

/** 12,345 */
export const formatCount = numberFormatter({});
/** 1.50 */
export const formatDecimal = numberFormatter({ ...TWO_DECIMALS, signDisplay: 'negative' });
/** +1.50 */
export const formatChange = numberFormatter({ ...TWO_DECIMALS, signDisplay: 'exceptZero' });
/** 87%, from a value between 0 and 100. */
export const formatPercent = numberFormatter({
  style: 'unit',
  unit: 'percent',
  maximumFractionDigits: 0,
  signDisplay: 'negative',
});

const clockIn = remembered(
  (timeZone) =>
    new Intl.DateTimeFormat('en-GB', {
      dateStyle: 'short',
      timeStyle: 'medium',
      timeZone: timeZone || undefined,
    }),
);

const DAY_PATTERN = /^\d{4}-\d\d-\d\d$/;

/** DD/MM/YYYY HH:MM:SS, in the group's time zone. */
export function formatDateTime(instant: Maybe<string | number | Date>): string {
  const date = new Date(instant ?? Number.NaN);
  if (Number.isNaN(date.getTime())) return DASH;
  return clockIn(groupTimeZone() ?? '')
    .format(date)
    .replace(',', '');
}

/** DD/MM/YYYY, of a calendar day (YYYY-MM-DD) or of an instant in the group's time zone. */
export function formatDate(value: Maybe<string | number | Date>): string {
  if (typeof value === 'string' && DAY_PATTERN.test(value)) return value.split('-').toReversed().join('/');
  return formatDateTime(value).slice(0, 'DD/MM/YYYY'.length);
}

/** The group's calendar date of an instant, by default now. Months are 1 to 12. */
export function calendarDate(instant: string | number | Date = new Date()) {
  const [day = Number.NaN, month = Number.NaN, year = Number.NaN] = formatDate(instant)
    .split('/')
    .map(Number);
  return { year, month, day };
}

const monthFormatter = (month: 'long' | 'short') =>
  remembered((language) => new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' }));
const MONTH_FORMATS = { long: monthFormatter('long'), short: monthFormatter('short') };

export const monthName = (month: number, width: keyof typeof MONTH_FORMATS = 'long'): string =>
  MONTH_FORMATS[width](currentLanguage()).format(Date.UTC(2000, month - 1));

export const upperCase = (text: string): string => text.toLocaleUpperCase(currentLanguage());

const firstLetter = (name: Maybe<string>) => /\S/u.exec(name ?? '')?.[0] ?? '';

export const initialsOf = ({ firstname, lastname }: { firstname?: string; lastname?: string }): string =>
  upperCase(firstLetter(firstname) + firstLetter(lastname)) || 'JO';
