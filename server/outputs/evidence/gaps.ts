import type { Gap, GapKind, NotCovered, Requirement } from '#contract/calls/evidence.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { sum } from '#server/scoring/curves.ts';

/** What the facts say for one requirement. */
export type Weighed = Omit<Requirement, 'id' | 'pci' | 'cis' | 'status'> & {
  /** The histories without which a day is not covered. */
  restsOn: Partial<Record<NotCovered['by'], boolean>>;
};

export interface OfHotel {
  hotelId: number;
}

/** Adds up `countOf` by hotel. There is no gap where it is 0 everywhere. */
export function gapOf<Row extends OfHotel>(
  kind: GapKind,
  source: SourceId | null,
  rows: Row[],
  countOf: (row: Row) => number,
): Gap[] {
  const counts = new Map<number, number>();
  for (const row of rows) counts.set(row.hotelId, (counts.get(row.hotelId) ?? 0) + countOf(row));
  const hotels = Array.from(counts, ([pid, count]) => ({ pid, count }))
    .filter(({ count }) => count > 0)
    .toSorted((one, other) => other.count - one.count || one.pid - other.pid);
  return hotels.length === 0 ? [] : [{ kind, source, count: sum(hotels.map(({ count }) => count)), hotels }];
}
