// A hotel that nothing watched has no findings, machines or outages. This file keeps that from reading as clean.
import type { SourceId } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import type { Needs } from '#server/engine/services.ts';
import { daysBetween } from '#server/platform/time/calendar.ts';
import { sum } from '#server/scoring/curves.ts';
import { readNamings, readSourceIds, type Naming } from '../past-sources.ts';
import { longestStaleDays, readSourceDays, type SourceDays } from '../source-days.ts';
import { csvByHotel } from './names.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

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

const NAMING_COLUMNS: Columns<Naming & { staleAfterDays?: number }> = {
  source: (row) => row.source,
  source_name: (row) => row.sourceName,
  template: (row) => row.template,
  stale_after_days: (row) => row.staleAfterDays,
  criterion: (row) => row.check,
  criterion_name: (row) => row.checkName,
  first_version: (row) => row.firstVersion,
  last_version: (row) => row.lastVersion,
};

/** Says what the ids in other files stand for. It goes back to the start, since an exception can outlive its check. */
async function ownSourcesFile({ db, end }: PackScope, counts: SourceDays[]): Promise<PackFile> {
  const bySource = groupBy(counts, ({ source }) => source);
  const staleDays = new Map(Array.from(bySource, ([source, rows]) => [source, longestStaleDays(rows)]));
  const namings = await readNamings(db, { end });
  const rows = namings.map((naming) => ({ ...naming, staleAfterDays: staleDays.get(naming.source) }));
  return csvFile('own-sources.csv', NAMING_COLUMNS, [rows]);
}

/** The days of each source that existed in the period, and then the names of own sources. */
export async function sourceFiles(scope: PackScope, { cache }: Needs<'cache'>): Promise<PackFile[]> {
  const { db, hotels, from, to } = scope;
  const sources = await readSourceIds(db, scope);
  const hotelIds = hotels.map(({ id }) => id);
  const counts = await readSourceDays({ db, cache }, hotelIds, { first: from, last: to });
  const byCell = groupBy(counts, ({ hotelId, source }) => `${hotelId} ${source}`);
  return [
    csvByHotel(scope, 'sources.csv', columnsOf(scope), (hotelId) =>
      sources.map((source) => ({ source, counts: byCell.get(`${hotelId} ${source}`) ?? [] })),
    ),
    await ownSourcesFile(scope, counts),
  ];
}
