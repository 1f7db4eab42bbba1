import type { TestServer } from './test-server.ts';

const rounded = (score: number | null) => (score === null ? null : Math.round(score * 100) / 100);

/** A hotel's newest scores to two decimals, or undefined while it has no record today. */
export async function scoresOf({ services }: TestServer, hotel: { pid: number }) {
  const record = await services.db
    .selectFrom('daily_records')
    .select(['awareness', 'compliance', 'experience', 'overall'])
    .where('property_id', '=', hotel.pid)
    .where('day', '=', services.calendar.dayOf(services.clock.now()))
    .executeTakeFirst();
  return record && Object.fromEntries(Object.entries(record).map(([name, score]) => [name, rounded(score)]));
}

/** The levels that a source holds for a hotel, with their arrival time. */
export async function readingOf({ services }: TestServer, hotel: { pid: number }, source) {
  const row = await services.db
    .selectFrom('readings')
    .select('reading')
    .where('property_id', '=', hotel.pid)
    .where('source', '=', source)
    .executeTakeFirst();
  return row?.reading;
}
