import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { createCalendar } from '#server/platform/time/calendar.ts';

test.each(['Europe/Paris', 'Asia/Kathmandu', 'America/Santiago', 'Australia/Lord_Howe'])(
  'in %s, a day holds its own instants and no others',
  (zone) => {
    const calendar = createCalendar(zone);
    const instants = fc.date({
      min: new Date('2024-01-01'),
      max: new Date('2027-01-01'),
      noInvalidDate: true,
    });
    fc.assert(
      fc.property(instants, (instant) => {
        const day = calendar.dayOf(instant);
        const [start, end] = [calendar.startOf(day).getTime(), calendar.endOf(day).getTime()];
        const ages = [start - 1, start, end, end + 1].map((time) => calendar.ageOf(new Date(time), instant));
        expect([day, ...ages]).toEqual([DateTime.fromJSDate(instant, { zone }).toISODate(), 1, 0, 0, -1]);
      }),
      { seed: 1, numRuns: 50 },
    );
  },
);
