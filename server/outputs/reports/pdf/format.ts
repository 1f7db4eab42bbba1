import type { Language } from '#contract/fields.ts';
import type { Day } from '#server/platform/time/calendar.ts';

export const DASH = '–';

const decimals = (count: number) => ({ minimumFractionDigits: count, maximumFractionDigits: count });

export function createFormat(language: Language) {
  // British order, as on the screens: the day comes before the month.
  const locale = language === 'en' ? 'en-GB' : language;

  function numbers(options: Intl.NumberFormatOptions) {
    const format = new Intl.NumberFormat(locale, options);
    return (value: number | null) => (value === null ? DASH : format.format(value).replace('-', '−'));
  }
  function dates(options: Intl.DateTimeFormatOptions) {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
    return (day: Day) => format.format(Date.parse(day));
  }
  const percent = { style: 'unit', unit: 'percent' } as const;
  const signed = { signDisplay: 'exceptZero', ...decimals(2) } as const;
  const number = numbers({ maximumFractionDigits: 2 });
  const tiny = numbers({ maximumSignificantDigits: 1 });
  const monthOfDay = dates({ month: 'long', year: 'numeric' });

  return {
    number,
    /** A rate that is above 0 never reads as 0. */
    rate: (value: number) => (value < 0.01 ? tiny : number)(value),
    score: numbers({ ...percent, ...decimals(0) }),
    /** Fine enough to tell neighbours in a ranking apart. */
    fineScore: numbers({ ...percent, ...decimals(1) }),
    decimal: numbers(decimals(2)),
    change: numbers(signed),
    tenths: numbers(decimals(1)),
    changeInTenths: numbers({ ...signed, ...decimals(1) }),
    evolution: numbers({ ...percent, ...signed }),
    day: dates({ day: 'numeric', month: 'short' }),
    shortDate: dates({ dateStyle: 'medium' }),
    shortMonth: dates({ month: 'short' }),
    date: dates({ dateStyle: 'long' }),
    month: ({ year, month = 1 }: { year: number; month?: number }) =>
      monthOfDay(`${year}-${String(month).padStart(2, '0')}-01`),
  };
}

export type Format = ReturnType<typeof createFormat>;
