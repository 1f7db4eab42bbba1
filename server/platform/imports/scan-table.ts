import { filetypemime } from 'magic-bytes.js';
import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';
import { MIB } from '#contract/sizes.ts';
import { describeProblem, Refusal } from '#server/platform/problems/failure.ts';
import type { Wanted } from './columns.ts';
import { checkRowCount, type RowSink } from './row-sink.ts';
import { excerpt } from './values.ts';

const MOST_NAMED_HEADINGS = 10;
/** As in a spreadsheet. Each row of a JSON file can bring more. */
const MOST_COLUMNS = 16_384;

interface Scan extends Pick<RowSink, 'accept' | 'reject'> {
  encoding?: string;
  /** Whether a heading that names no column is used all the same. */
  takes?(heading: string): boolean;
}

/** Loaded at the first import, since their libraries are large and most runs need neither. */
async function readerOf(file: Uint8Array) {
  return filetypemime(file).includes('application/zip')
    ? (await import('./read-workbook.ts')).readWorkbook
    : (await import('./read-text.ts')).readText;
}

/** Hands over each row of a CSV, JSON or .xlsx file, unchecked, and keeps none. Gives the notes on the file. */
export async function scanTable(file: Uint8Array, wanted: Wanted, scan: Scan) {
  if (file.length > LARGEST_TABLE_BYTES) {
    throw new Refusal(413, 'import_too_large', { megabytes: LARGEST_TABLE_BYTES / MIB });
  }

  const notes: Problem[] = [];
  const ignored = new Set<string>();
  let count = 0;

  const sink: RowSink = {
    accept(row) {
      scan.accept(row);
      checkRowCount((count += 1));
    },
    reject(line, problem, row) {
      scan.reject(line, problem, row);
      checkRowCount((count += 1));
    },
    offer(headings) {
      for (const heading of headings) {
        if (!ignored.has(excerpt(heading)) && !scan.takes?.(heading)) ignored.add(excerpt(heading));
      }
      if (ignored.size > MOST_COLUMNS)
        throw new Refusal(413, 'import_too_many_columns', { most: MOST_COLUMNS });
    },
    note: (problem) => void notes.push(problem),
  };
  const read = await readerOf(file);
  await read(file, wanted, sink, scan.encoding);

  const columns = [...ignored].slice(0, MOST_NAMED_HEADINGS).join(', ');
  const unusedColumns =
    ignored.size > 0 ? [describeProblem('import_ignored_columns', { columns, count: ignored.size })] : [];
  return { notes, unusedColumns };
}
