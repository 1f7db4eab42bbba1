import { decode, encodingExists } from 'iconv-lite';
import { chardet } from 'jschardet';
import { filetypemime } from 'magic-bytes.js';
import { NOT_TEXT } from '#contract/calls/imports.ts';
import { markedEncoding } from '#contract/text-encoding.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/**
 * A few names are too little to tell legacy encodings apart: with Windows-1250 on this list, half of all short
 * French files are taken for it. The others must be asked for by name.
 */
const CANDIDATES = ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** The problem with each media type that people mistake for a text file. */
const MISTAKEN_TYPES = Object.entries({
  'application/zip': 'import_spreadsheet',
  'application/vnd.ms-excel': 'import_spreadsheet',
  'application/gzip': 'import_compressed',
});

/** Keeps a title such as "BM Hotels" from passing for a picture, and one stray control character for binary data. */
const PADDING = Buffer.alloc(200, ' ');

const detect = (bytes: Uint8Array) =>
  chardet.detect(bytes, { includeEncodings: CANDIDATES, maxBytes: bytes.length + 1 }).encoding;

/** Null if `bytes` are not text. They are first shown bare, since padding would hide UTF-16. */
export const detectEncoding = (bytes: Uint8Array) => detect(bytes) ?? detect(Buffer.concat([PADDING, bytes]));

// Its first call unpacks its models. Made here, that does not add to the wait that a large file causes.
detect(PADDING);

/** The encoding that was asked for, else the marked or the detected one. Refuses a file that is not text. */
export function encodingOf(bytes: Uint8Array, asked?: string): string {
  if (asked && !encodingExists(asked)) throw new Refusal(400, 'import_unknown_encoding', { encoding: asked });
  const types = filetypemime(bytes);
  const [, mistake] = MISTAKEN_TYPES.find(([type]) => types.includes(type)) ?? [];
  if (mistake) throw new Refusal(400, mistake);

  const encoding = asked ?? markedEncoding(bytes) ?? detectEncoding(bytes);
  if (!encoding) throw new Refusal(400, NOT_TEXT);
  return encoding;
}

/** Concatenated files have byte order marks in the middle too. */
export const withoutByteOrderMarks = (text: string) => text.replaceAll('\uFEFF', '');

export const decodeText = (bytes: Uint8Array, encoding: string) =>
  withoutByteOrderMarks(decode(bytes, encoding));
