import { zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import { describeProblem, Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import type { Wanted } from './columns.ts';
import { findHeader, MOST_LINES_TO_HEADER, rowReader } from './grid.ts';
import type { RowSink } from './row-sink.ts';
import { unpackWorkbook, workbookTooLarge } from './unpack-workbook.ts';
import { excerpt } from './values.ts';
import { checkWorkbookLimits } from './workbook-limits.ts';

/** A spreadsheet keeps 15 digits, so from here on a number's last ones are not those that were typed. */
const FIRST_ROUNDED_NUMBER = 1e15;

const ERROR_CELL = /(<(?:\w+:)?c\s[^<>]*?\bt=")e"/g;

interface Sheet {
  sheet: string;
  /** A sheet that is only a chart has none. */
  data?: unknown[][];
}

/** Reads the first sheet of an .xlsx file that has the required columns. */
export async function readWorkbook(file: Uint8Array, wanted: Wanted, sink: RowSink) {
  const sheets = await readSheets(file);
  const textsOf = rowWriter();

  function* possibleHeaders() {
    for (const { sheet, data = [] } of sheets) {
      for (const [index, cells] of data.slice(0, MOST_LINES_TO_HEADER).entries()) {
        yield { table: sheet, data, index, headings: textsOf(cells) };
      }
    }
  }
  const { table: sheet, data, index: headerIndex, ...headerLine } = findHeader(possibleHeaders, wanted);
  if (sheets.filter((other) => other.data?.length).length > 1) {
    sink.note(describeProblem('import_one_sheet', { sheet: excerpt(sheet) }));
  }

  const read = rowReader(headerLine, sink);
  for await (const [index, cells] of paced(data.entries())) {
    if (index > headerIndex) read(textsOf(cells), index + 1);
  }
}

async function readSheets(file: Uint8Array): Promise<Sheet[]> {
  try {
    return await readXlsxFile(await checkedArchive(file), { trim: false });
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Refusal(400, 'import_bad_workbook', {}, { cause });
  }
}

/** Packs the checked parts afresh, so that the library cannot find anything else in the archive. */
async function checkedArchive(file: Uint8Array) {
  const parts = await unpackWorkbook(file);
  if (!parts.has('xl/workbook.xml')) throw new Refusal(400, 'import_spreadsheet');

  await checkWorkbookLimits(parts.values());
  const files = [...parts].map(([path, xml]) => [path, withErrorsAsText(xml)] as const);
  return zipSync(Object.fromEntries(files), { level: 0 });
}

/** The library reads #N/A and the like as empty, which would pass for "not given". Latin-1 keeps every byte. */
const withErrorsAsText = (xml: Buffer) =>
  xml.includes('t="e"')
    ? Buffer.from(xml.toString('latin1').replaceAll(ERROR_CELL, '$1str"'), 'latin1')
    : xml;

/** Writes cells as a CSV file would hold them, within its limit: one stored text can fill any number of cells. */
function rowWriter() {
  let length = 0;
  return (cells: unknown[]) =>
    cells.map((cell) => {
      const text = textOf(cell);
      length += text.length;
      if (length > LARGEST_TABLE_BYTES) throw workbookTooLarge();
      return text;
    });
}

function textOf(cell: unknown): string {
  if (typeof cell === 'string') return cell.replaceAll(/\r\n?/g, '\n');
  if (typeof cell === 'boolean') return String(cell);
  if (typeof cell === 'number') {
    return Math.abs(cell) < FIRST_ROUNDED_NUMBER ? String(cell) : cell.toExponential().toUpperCase();
  }
  return cell instanceof Date ? wallClockOf(cell) : '';
}

/** A cell's date has no zone, though the library gives it as UTC. As a fraction of a day it may be 1 ms short. */
function wallClockOf(date: Date) {
  const rounded = new Date(Math.round(date.getTime() / 1000) * 1000);
  return Number.isNaN(rounded.getTime()) ? '#NUM!' : rounded.toISOString().slice(0, -5).replace('T', ' ');
}
