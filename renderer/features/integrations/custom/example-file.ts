import type { CheckFields } from '#contract/calls/own-sources.ts';
import { type CellValue, plainCsvWriter } from '#contract/csv.ts';

type Check = Pick<CheckFields, 'name' | 'kind' | 'counts_only'>;

const COLUMNS = ['hotel', 'check', 'subject', 'passed', 'total', 'id', 'detail'] as const;
type Row = Partial<Record<(typeof COLUMNS)[number], CellValue>>;

/** No real hotel's, so that importing the example as it is changes no score. */
const HOTEL = 'HOTEL-CODE';

function examplesOf({ kind, counts_only }: Check): Row[] {
  if (kind === 'open') return [{ subject: 'RECEPTION-PC', id: 'ITEM-1', detail: 'What was found' }];
  if (counts_only) return [{ passed: 36, total: 40 }];
  return [
    { subject: 'Subject 1', passed: 'yes' },
    { subject: 'Subject 2', passed: 'no' },
  ];
}

/** A CSV file in our own columns, with a row or two for each check, and only the columns that those need. */
export function exampleFile(checks: Check[]): string {
  const rows = checks.flatMap((check) =>
    examplesOf(check).map((row): Row => ({ hotel: HOTEL, check: check.name, ...row })),
  );
  const used = COLUMNS.filter((column) => rows.some((row) => column in row));
  const { header, lines } = plainCsvWriter<Row>(
    Object.fromEntries(used.map((column) => [column, (row) => row[column]])),
  );
  return header + lines(rows);
}
