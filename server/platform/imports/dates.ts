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
  const known = new Map<string, ParsedDate>();
  const parseRow = ({ cells }: Row<Name>) => {
    const found = known.get(cells[column]) ?? parseDate(cells[column], options.timeZone);
    known.set(cells[column], found);
    return found;
  };

  for await (const row of paced(rows)) parseRow(row);
  const readable = [...known.values()].filter(({ dmy, mdy }) => dmy ?? mdy);
  const possible = DATE_ORDERS.filter((order) => readable.every((parsed) => parsed[order]));
  const order = options.order ?? (possible.length === 1 ? possible[0] : undefined);

  const doubtful = order ? undefined : rows.find((row) => isAmbiguous(parseRow(row)));
  if (doubtful)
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
