import { AMBIGUOUS_DATES, DATE_ORDERS, type DateOrder } from '#contract/calls/imports.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import { parseDate, type ParsedDate } from './date-spellings.ts';
import type { Row } from './read-table.ts';
import { excerpt } from './values.ts';

export interface DateOptions {
  timeZone: string;
  /** The admin's choice, if they made one. */
  order?: DateOrder;
}

const YEAR_FIRST = /^\d{4}/;

const isAmbiguous = ({ dmy, mdy }: ParsedDate) =>
  dmy !== null && mdy !== null && dmy.getTime() !== mdy.getTime();

/** Parses a single date. Null if it is invalid or ambiguous. */
export function unambiguousDate(text: string, timeZone: string): Date | null {
  const parsed = parseDate(text, timeZone);
  return isAmbiguous(parsed) ? null : (parsed.dmy ?? parsed.mdy);
}

/**
 * Makes the parser for a date column. One 25/03/2026 anywhere in it shows that 03/04/2026 is in April. If the
 * order stays ambiguous, the file is refused.
 */
export async function dateReader<Name extends string>(rows: Row<Name>[], column: Name, options: DateOptions) {
  const parseRow = ({ cells }: Row<Name>) => parseDate(cells[column], options.timeZone);

  let possible: readonly DateOrder[] = DATE_ORDERS;
  let doubtful: Row<Name> | undefined;
  // Most files put the year first, which says nothing of the order and need not be read twice.
  for await (const row of paced(rows.filter(({ cells }) => !YEAR_FIRST.test(cells[column])))) {
    const parsed = parseRow(row);
    if (parsed.dmy ?? parsed.mdy) possible = possible.filter((order) => parsed[order]);
    if (isAmbiguous(parsed)) doubtful ??= row;
  }
  const order = options.order ?? (possible.length === 1 ? possible[0] : undefined);
  if (doubtful && !order)
    throw new Refusal(400, AMBIGUOUS_DATES, { line: doubtful.line, value: doubtful.cells[column] });

  return (row: Row<Name>): Date => {
    const parsed = parseRow(row);
    const inAnyOrder = parsed.dmy ?? parsed.mdy;
    const date = order ? parsed[order] : inAnyOrder;
    if (date) return date;
    const values = { column, value: excerpt(row.cells[column]) };
    throw inAnyOrder
      ? new Failure('import_date_against_order', values)
      : new Failure('import_bad_date', values);
  };
}
