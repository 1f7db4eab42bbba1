// These lists join cached scores to the hotels, so they are sorted and paged here rather than in SQL.
import { compareNames } from '#contract/names.ts';
import type { HotelRequest } from './matching.ts';

export type SortValue = number | string | null;

const compare = (a: number | string, b: number | string) =>
  typeof a === 'number' && typeof b === 'number' ? a - b : compareNames(String(a), String(b));

/** Missing values come last in both directions, and equal ones keep their order. */
export function sortedBy<Row>(
  rows: Row[],
  valueOf: (row: Row, index: number) => SortValue,
  direction: 'asc' | 'desc',
): Row[] {
  const sign = direction === 'asc' ? 1 : -1;
  return rows
    .map((row, index) => ({ row, value: valueOf(row, index) }))
    .toSorted(({ value: a }, { value: b }) =>
      a === null || b === null ? Number(a === null) - Number(b === null) : sign * compare(a, b),
    )
    .map(({ row }) => row);
}

/** The rows come by name, so their place stands for it. */
export const byName = (_row: unknown, index: number) => index;

export const pageOf = <Row>(rows: Row[], { offset = 0, limit = Infinity }: HotelRequest) =>
  rows.slice(offset, offset + limit);
