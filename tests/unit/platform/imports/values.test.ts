import { describe, expect, test } from 'vitest';
import { dateReader } from '#server/platform/imports/dates.ts';
import { readBoolean } from '#server/platform/imports/values.ts';

async function readDates(texts, order?) {
  const rows = texts.map((date, index) => ({ line: index + 2, cells: { date } }));
  const read = await dateReader(rows, 'date', { timeZone: 'Europe/Paris', order });
  return rows.map((row) => read(row).toISOString());
}

test.each([
  '2026-08-25',
  '2026/8/25',
  '20260825',
  '25/08/2026',
  '8/25/26',
  '25.08.2026',
  '25-Aug-26',
  'Tuesday, August 25th, 2026',
  'mardi 25 août 2026',
  '46259',
  '8/25/2026 12:00 AM',
])("%s is the start of that day in the group's time zone", async (text) => {
  expect(await readDates([text])).toEqual(['2026-08-24T22:00:00.000Z']);
});

test.each([
  '2026-08-25T16:30:00Z',
  '2026-08-25T16:30:00.000000+00:00',
  '2026-08-25 12:30:00 -0400',
  '2026-08-25 18:30',
  '2026-08-25 16:30:00 UTC',
  'Tue, 25 Aug 2026 16:30:00 GMT',
  'Aug 25, 2026, 6:30 PM',
  '25/08/2026 à 18h30',
  '46259,7708333',
  '1787675400',
  '1787675400000',
])('%s is that moment', async (text) => {
  expect(await readDates([text])).toEqual(['2026-08-25T16:30:00.000Z']);
});

test.each([
  'yesterday',
  '2026-02-30',
  '31/31/2026',
  '2026-08-25 25:00',
  '2026',
  '3 jui 2026',
  '2026-08-25 10:00 CST',
])('%s is not guessed at', async (text) => {
  await expect(readDates([text])).rejects.toThrow(`"${text}" in date is not a date.`);
});

describe('the order of day and month', () => {
  const APRIL_3 = '2026-04-02T22:00:00.000Z';
  const MARCH_4 = '2026-03-03T23:00:00.000Z';

  test('is settled by any row of the file', async () => {
    expect((await readDates(['03/04/2026', '25/04/2026']))[0]).toBe(APRIL_3);
    expect((await readDates(['03/04/2026', '04/25/2026']))[0]).toBe(MARCH_4);
  });

  test('does not matter when both readings agree', async () => {
    expect(await readDates(['04/04/2026'])).toEqual(['2026-04-03T22:00:00.000Z']);
  });

  test('is asked for when nothing settles it, or rows disagree', async () => {
    await expect(readDates(['2026-04-25', '03/04/2026'])).rejects.toThrow(
      '"03/04/2026" on line 3 is ambiguous',
    );
    await expect(readDates(['03/04/2026', '25/04/2026', '04/25/2026'])).rejects.toThrow('ambiguous');
  });

  test('can be chosen, and a row that contradicts the choice is rejected', async () => {
    expect(await readDates(['03/04/2026'], 'dmy')).toEqual([APRIL_3]);
    expect(await readDates(['03/04/2026'], 'mdy')).toEqual([MARCH_4]);
    await expect(readDates(['25/04/2026'], 'mdy')).rejects.toThrow('in the chosen order');
  });
});

test.each([
  ['2026-03-29 01:30', '2026-03-29T00:30'],
  ['2026-03-29 03:30', '2026-03-29T01:30'],
  ['2026-10-24 23:30', '2026-10-24T21:30'],
  ['2026-10-25 03:30', '2026-10-25T02:30'],
  ['2026-10-25 24:00', '2026-10-25T23:00'],
])('%s, close to a change of clocks, is %s in UTC', async (text, instant) => {
  expect(await readDates([text])).toEqual([`${instant}:00.000Z`]);
});

test('yes and no are read in their usual spellings, and nothing else is', () => {
  const read = (value) => readBoolean(value, 'flag');
  expect(new Set(['TRUE', 'Yes', 'y', '1', '1.0', 'VRAI', 'oui', 'x'].map(read))).toEqual(new Set([true]));
  expect(new Set(['False', 'NO', 'n', '0', 'FAUX', 'non'].map(read))).toEqual(new Set([false]));
  expect(read('')).toBeUndefined();
  expect(() => read('maybe')).toThrow('"maybe" in flag is neither true nor false.');
});
