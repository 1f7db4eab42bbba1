// A hotel that nothing watched has no findings, machines or outages. This file keeps that from reading as clean.
import { sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import type { Needs } from '#server/engine/services.ts';
import { daysBetween } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { readSourceDays, type SourceDays } from '../source-days.ts';
import { csvByHotel } from './names.ts';
import type { Columns, PackFile, PackScope } from './pack-file.ts';

interface Row {
  source: SourceId;
  counts: SourceDays[];
}

const daysOf = (counts: SourceDays[]) => sum(counts.map(({ days }) => days));
const daysWhile = (state: SourceDays['state']) => (row: Row) =>
  daysOf(row.counts.filter((count) => count.state === state));

const columnsOf = ({ from, to }: PackScope): Columns<Row> => ({
  source: (row) => row.source,
  days_current: daysWhile('current'),
  days_stale: daysWhile('stale'),
  days_closed: daysWhile('closed'),
  days_without_data: ({ counts }) => daysBetween(from, to) + 1 - daysOf(counts),
  not_measured: ({ counts }) =>
    [...new Set(counts.flatMap(({ notMeasured }) => notMeasured ?? []))].toSorted().join(' '),
});

/** Those of the period's last weights, so that a source which is added later adds no row. */
async function readSources({ db, end }: PackScope) {
  const { model } = await db
    .selectFrom('scoring_models')
    .select('model')
    .where((eb) => eb('created_at', '<=', end).or('version', '=', 1))
    .orderBy('version', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow();
  return sourcesIn(model);
}

export async function sourcesFile(scope: PackScope, { cache }: Needs<'cache'>): Promise<PackFile> {
  const { db, hotels, from, to } = scope;
  const sources = await readSources(scope);
  const hotelIds = hotels.map(({ id }) => id);
  const counts = await readSourceDays({ db, cache }, hotelIds, { first: from, last: to });
  const byCell = groupBy(counts, ({ hotelId, source }) => `${hotelId} ${source}`);
  return csvByHotel(scope, 'sources.csv', columnsOf(scope), (hotelId) =>
    sources.map((source) => ({ source, counts: byCell.get(`${hotelId} ${source}`) ?? [] })),
  );
}
