// Which hotels a pack is about, and of which of their days it can say nothing.
import type { NotCovered } from '#contract/calls/evidence.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { readNotCovered } from '../not-covered.ts';
import { readOutages, type Outage } from '../outages.ts';
import { csvByHotel } from './names.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

export const hotelsFile = (scope: PackScope): PackFile => csvByHotel(scope, 'hotels.csv', {}, () => [{}]);

const OUTAGE_COLUMNS: Columns<Outage> = {
  source: (row) => row.source,
  first_day: (row) => row.first,
  last_day: (row) => row.last,
  days: (row) => row.days,
};

export const outagesFile = (scope: PackScope): PackFile =>
  csvByHotel(scope, 'outages.csv', OUTAGE_COLUMNS, (hotelId) =>
    readOutages(scope.db, [hotelId], { first: scope.from, last: scope.to }),
  );

/** `unfinished` runs from today, which may yet change, to the last day that was asked for. */
type Uncovered = Omit<NotCovered, 'by'> & { by: NotCovered['by'] | 'unfinished' };

const UNCOVERED_COLUMNS: Columns<Uncovered> = {
  cause: (row) => row.by,
  first_day: (row) => row.from,
  last_day: (row) => row.to,
};

export async function notCoveredFile(
  { db, hotels, from, to }: PackScope,
  unfinishedTo: Day | null,
): Promise<PackFile> {
  const hotelIds = hotels.map(({ id }) => id);
  const stretches: Uncovered[] = await readNotCovered(db, hotelIds, { first: from, last: to });
  if (unfinishedTo) stretches.push({ by: 'unfinished', from: to, to: unfinishedTo });
  return csvFile('not-covered.csv', UNCOVERED_COLUMNS, [stretches]);
}
