import { filetypemime } from 'magic-bytes.js';
import { Refusal } from '#server/platform/problems/failure.ts';

/** `8-bit` is UTF-8 or Windows-1252, which only a line's own bytes can tell apart. */
export type Encoding = 'utf-16le' | 'utf-16be' | '8-bit';

/** How much of a file's start `detectEncoding` looks at. */
export const SNIFFED_BYTES = 1024;

/** The problem with each media type that people mistake for a text file. */
const REFUSED_TYPES = Object.entries({
  'application/zip': 'import_spreadsheet', // As .xlsx and .ods files are.
  'application/vnd.ms-excel': 'import_spreadsheet',
  'application/gzip': 'import_compressed',
  'application/pdf': 'import_not_text',
  'text/plain; charset=UTF-32LE': 'import_not_text',
});

const TEXT_CONTROLS = new Set([0x09, 0x0a, 0x0c, 0x0d, 0x1a, 0x1b]);
/** Random bytes hold about one control character in ten. Text holds a stray one at most. */
const MOST_CONTROLS = 0.04;

const isControl = (byte: number) => byte < 0x20 && !TEXT_CONTROLS.has(byte);

/** Tells from a file's first bytes how its text is encoded. Refuses a file that is not text. */
export function detectEncoding(start: Uint8Array): Encoding {
  const bytes = start.subarray(0, SNIFFED_BYTES);
  const types = filetypemime(bytes);

  const [, problem] = REFUSED_TYPES.find(([type]) => types.includes(type)) ?? [];
  if (problem) throw new Refusal(400, problem);

  if (types.includes('text/plain; charset=UTF-16LE') || hasZerosOnlyAt(1, bytes)) return 'utf-16le';
  if (types.includes('text/plain; charset=UTF-16BE') || hasZerosOnlyAt(0, bytes)) return 'utf-16be';
  if (bytes.filter(isControl).length > 1 + bytes.length * MOST_CONTROLS) {
    throw new Refusal(400, 'import_not_text');
  }
  return '8-bit';
}

/** Mostly Latin text in UTF-16 has a zero in every other byte, and hardly any between them. */
function hasZerosOnlyAt(parity: 0 | 1, bytes: Uint8Array) {
  const zerosAt = (wanted: number) =>
    bytes.filter((byte, index) => byte === 0 && index % 2 === wanted).length;
  const characters = bytes.length / 2;
  return zerosAt(parity) > characters / 3 && zerosAt(1 - parity) < characters / 20;
}
