import { letOthersIn } from '#server/platform/database/turns.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Wanted } from './columns.ts';
import { decodeText, encodingOf } from './decode-text.ts';
import { EncodingSamples, isUnicode } from './encoding-note.ts';
import { readCsv } from './read-csv.ts';
import { looksLikeJson, readJson } from './read-json.ts';
import type { RowSink } from './row-sink.ts';

/** Blank ones included. A spreadsheet can save a million rows of bare separators below its data. */
const MOST_LINES = 2_000_000;

/** Reads a CSV or JSON file. Unless it is Unicode, a note names its encoding and shows what that made of it. */
export async function readText(file: Uint8Array, wanted: Wanted, sink: RowSink, asked?: string) {
  // Each pass over a large file takes a while, so other calls get a turn between them.
  await letOthersIn();
  const encoding = encodingOf(file, asked);
  await letOthersIn();
  const decoded = decodeText(file, encoding);
  await letOthersIn();
  const text = tidy(decoded);
  await letOthersIn();
  const read = looksLikeJson(text) ? readJson : readCsv;
  if (isUnicode(encoding)) return read(text, wanted, sink);

  const samples = new EncodingSamples();
  const accept: RowSink['accept'] = (row) => {
    samples.add(row.values.values());
    sink.accept(row);
  };
  try {
    await read(text, wanted, { ...sink, accept });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The wrong encoding can garble a heading, so the dialog must offer another here too.
    throw new Refusal(error.status, error.problem.code, { ...error.problem.values, encoding });
  }
  sink.note(samples.toNote(encoding));
}

function tidy(decoded: string) {
  const lineEnd = /\r\n?|\n/g;
  for (let lines = 1; lineEnd.test(decoded); lines += 1) {
    if (lines > MOST_LINES) throw new Refusal(413, 'import_too_many_lines', { most: MOST_LINES });
  }
  const text = withoutFence(decoded.replaceAll(/\r\n?/g, '\n'));
  if (text.trim() === '') throw new Refusal(400, 'import_empty');
  return text;
}

/** Text copied from a chat or a README brings its code fence. The lines keep their numbers. */
const withoutFence = (text: string) =>
  text.startsWith('```') ? text.replace(/^.*/, '').trimEnd().replace(/```$/, '') : text;
