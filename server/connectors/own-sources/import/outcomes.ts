import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { excerpt } from '#server/platform/imports/values.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { LONGEST_SUBJECT, type Item } from './faults.ts';
import type { Cells, Layout } from './layout.ts';

/** What one row says of one check. */
export interface Outcome {
  check: OwnCheck;
  failed: number;
  /** Only in a row of numbers. Any other is one subject, or one open item. */
  total?: number;
}

/** 1,200 or 1 200 or 1.200, and perhaps with decimals that are all zeros. */
const WHOLE_NUMBER = /^\+?(?:([1-9]\d{0,2}(?:[ ,.'’]\d{3})+)|(\d+))(?:[.,]0+)?$/;
const NEGATIVE = /^[-−(] ?\d/;
const LONGEST_NUMBER = 30;

function readCount(value: string, column: string): number {
  if (value === '') throw new Failure('import_missing_value', { column });
  const [, grouped, plain] = (value.length <= LONGEST_NUMBER && WHOLE_NUMBER.exec(value)) || [];
  const digits = grouped?.replaceAll(/\D/g, '') ?? plain;
  if (digits !== undefined) return Number(digits);
  throw new Failure(NEGATIVE.test(value) ? 'own_negative_number' : 'own_not_a_count', {
    column,
    value: excerpt(value),
  });
}

function readNumbers({ columns }: Layout, cells: Cells, column: string) {
  const passed = readCount(cells(column), column);
  const total = readCount(cells(columns.total), columns.total ?? 'total');
  if (passed > total) throw new Failure('own_passed_above_total', { passed, total });
  return { failed: total - passed, total };
}

function unknownValue(layout: Layout, check: OwnCheck, column: string, value: string) {
  const values = { column, value: excerpt(value), name: check.name };
  if (value === '') return new Failure('import_missing_value', { column });
  if (layout.kind === 'mapping') return new Failure('own_unmapped_value', values);
  return new Failure(check.kind === 'open' ? 'own_open_with_result' : 'own_neither_yes_nor_no', values);
}

function checkItem({ columns }: Layout, { kind, counts_only }: OwnCheck, item: Item) {
  const naming = kind === 'share' ? (['subject'] as const) : (['subject', 'id'] as const);
  const long = naming.find((field) => item[field].length > LONGEST_SUBJECT);
  if (long)
    throw new Failure('import_value_too_long', { column: columns[long] ?? long, longest: LONGEST_SUBJECT });

  const isNamed = naming.some((field) => item[field] !== '') || (kind === 'open' && item.detail !== '');
  if (!isNamed && !counts_only)
    throw new Failure('import_missing_value', { column: columns.subject ?? 'subject' });
}

export const hasNumbers = ({ columns }: Layout, cells: Cells, { kind }: OwnCheck) =>
  kind === 'share' && cells(columns.total) !== '';

/** None where the mapping skips the row. Throws the `Failure` that rejects it. */
export function readOutcome(layout: Layout, cells: Cells, check: OwnCheck, item: Item): Outcome[] {
  const column = layout.passedColumn(check);
  if (column && hasNumbers(layout, cells, check)) return [{ check, ...readNumbers(layout, cells, column) }];

  const value = cells(column);
  const verdict = layout.verdictOf(check, value);
  if (!verdict) throw unknownValue(layout, check, column ?? 'passed', value);
  if (verdict === 'skipped' || (check.kind === 'open' && verdict === 'passed')) return [];
  checkItem(layout, check, item);
  return [{ check, failed: verdict === 'failed' ? 1 : 0 }];
}
