import { MOST_TABLE_ROWS } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';
import { MIB } from '#contract/sizes.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { RawRow } from './columns.ts';

/** A longer row is rejected unparsed, since parsing takes many times its size in memory. */
export const LONGEST_ROW = MIB;

/** Where the reader of a file format puts what it finds. */
export interface RowSink {
  accept(row: RawRow): void;
  /** `row` is what could be made of it, with some values perhaps in the wrong column. */
  reject(line: number, problem: Problem, row?: RawRow): void;
  /** The headings that name no column, before any row that has them. */
  offer(headings: Iterable<string>): void;
  note(problem: Problem): void;
}

export const tooManyRows = () => new Refusal(413, 'import_too_many_rows', { most: MOST_TABLE_ROWS });

export function checkRowCount(count: number) {
  if (count > MOST_TABLE_ROWS) throw tooManyRows();
}
