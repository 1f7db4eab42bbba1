import { AMBIGUOUS_DATES, DATE_ORDERS, type DateOrder } from '#contract/calls/imports.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import { meaningsOf, type Meanings } from './date-spellings.ts';
import type { Row } from './read-table.ts';
import { excerpt } from './values.ts';

export interface DateOptions {
  timeZone: string;
  /** The admin's choice, if they made one. */
  order?: DateOrder;
}

const isAmbiguous = ({ dmy, mdy }: Meanings) =>
  dmy !== null && mdy !== null && dmy.getTime() !== mdy.getTime();

/** Parses a single date. Null if it is invalid or ambiguous. */
export function unambiguousDate(text: string, timeZone: string): Date | null {
  const meanings = meaningsOf(text, timeZone);
  return isAmbiguous(meanings) ? null : (meanings.dmy ?? meanings.mdy);
}

/**
 * Makes the parser for a date column. One 25/03/2026 anywhere in it shows that 03/04/2026 is in April. If the
 * order stays ambiguous, the file is refused.
 */
export async function dateReader<Name extends string>(rows: Row<Name>[], column: Name, options: DateOptions) {
  const known = new Map<string, Meanings>();
  const meanings = ({ cells }: Row<Name>) => {
    const found = known.get(cells[column]) ?? meaningsOf(cells[column], options.timeZone);
    known.set(cells[column], found);
    return found;
  };

  for await (const row of paced(rows)) meanings(row);
  const readable = [...known.values()].filter(({ dmy, mdy }) => dmy ?? mdy);
  const possible = DATE_ORDERS.filter((order) => readable.every((meaning) => meaning[order]));
  const order = options.order ?? (possible.length === 1 ? possible[0] : undefined);

  const doubtful = order ? undefined : rows.find((row) => isAmbiguous(meanings(row)));
  if (doubtful)
    throw new Refusal(400, AMBIGUOUS_DATES, { line: doubtful.line, value: doubtful.cells[column] });

  return (row: Row<Name>): Date => {
    const meaning = meanings(row);
    const inAnyOrder = meaning.dmy ?? meaning.mdy;
    const date = order ? meaning[order] : inAnyOrder;
    if (date) return date;
    const values = { column, value: excerpt(row.cells[column]) };
    throw inAnyOrder
      ? new Failure('import_date_against_order', values)
      : new Failure('import_bad_date', values);
  };
}
