import type { MantineBreakpoint } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CellValue } from '#contract/csv.ts';
import { compareNames } from '#contract/names.ts';

export interface Column<Row> {
  /** In a paged list, the name that the call sorts by. */
  key: string;
  title: string;
  /** What is sorted, exported and, without `render`, shown. A column of buttons has none. */
  value?: (row: Row) => CellValue;
  /** What is exported where `value` is missing, or is not what a reader should see. */
  exported?: (row: Row) => CellValue;
  render?: (row: Row) => ReactNode;
  align?: 'left' | 'center' | 'right';
  /** In pixels. Columns without one share the rest. */
  width?: number;
  /** In pixels: the most that it asks for. In a narrow window it gives way, down to half. Cut text shows on hover. */
  maxWidth?: number;
  /** Stays in view at the right edge while the table scrolls sideways. */
  pinned?: true;
  /** In a narrower window it leaves its room to columns that matter more. It is exported all the same. */
  visibleFrom?: MantineBreakpoint;
  /** For what the screen has no room for, but an export must hold. */
  isOnlyExported?: true;
}

/** As in the v1 protocol: a column's key, or `-key` for descending. */
export type Sort = string | undefined;

export interface Sorting {
  sort: Sort;
  setSort: (sort: Sort) => void;
  canSort: (key: string) => boolean;
}

const compare = (a: CellValue, b: CellValue) =>
  typeof a === 'number' && typeof b === 'number' ? a - b : compareNames(String(a), String(b));

/** Missing values come last in both directions. */
export function sortRows<Row>(rows: Row[], columns: Column<Row>[], sort: Sort): Row[] {
  const valueOf = columns.find(({ key }) => sort === key || sort === `-${key}`)?.value;
  if (!valueOf) return rows;
  const direction = sort?.startsWith('-') ? -1 : 1;
  return rows.toSorted((first, second) => {
    const [a, b] = [valueOf(first), valueOf(second)];
    return a == null || b == null ? Number(a == null) - Number(b == null) : direction * compare(a, b);
  });
}
