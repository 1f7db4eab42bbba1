import type { Mapping } from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { Headings } from '#server/platform/imports/columns.ts';

/** A row's value in a column, which is empty where it has none. */
export type Cells = (column: string | undefined) => string;

/** What a row says of one check. An open row has failed. */
export type Verdict = 'passed' | 'failed' | 'skipped';

/** How a file is read: by our own columns, or by a mapping. */
export interface Layout {
  kind: 'columns' | 'mapping';
  headings: Headings;
  /** Which of them holds what. */
  columns: Partial<Record<'hotel' | 'check' | 'subject' | 'id' | 'detail' | 'total', string>>;
  hotels: Mapping['hotels'];
  /** Those that it can speak of. */
  checks: OwnCheck[];
  /** The checks that a value of the check column stands for: none to skip its row, and undefined if it is unknown. */
  checksOf(value: string): OwnCheck[] | undefined;
  passedColumn(check: OwnCheck): string | undefined;
  /** Undefined for a value that it does not know. */
  verdictOf(check: OwnCheck, value: string): Verdict | undefined;
}
