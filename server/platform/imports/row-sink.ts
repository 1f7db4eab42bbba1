import { MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { RawRow } from './columns.ts';

/** Where the reader of a file format puts what it finds. */
export interface RowSink {
  accept(row: RawRow): void;
  reject(line: number, problem: Problem): void;
  ignore(headings: string[]): void;
}

export function checkRowCount(count: number) {
  if (count > MOST_TABLE_ROWS) throw new Refusal(413, 'import_too_many_rows', { most: MOST_TABLE_ROWS });
}
