import type { TestServer } from './test-server.ts';

const rounded = (score: number | null) => (score === null ? null : Math.round(score * 100) / 100);

/** A hotel's newest scores to two decimals, or undefined while it has no record. */
export async function scoresOf({ admin }: TestServer, hotel: { pid: number }) {
  const [record] = (await admin.get(`/dashboard/${hotel.pid}`)).metrics;
  return (
    record && {
      awareness: rounded(record.metric_awareness),
      compliance: rounded(record.metric_compliance),
      experience: rounded(record.metric_experience),
      overall: rounded(record.metric_overall_score),
    }
  );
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
