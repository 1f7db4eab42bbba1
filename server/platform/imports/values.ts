import { Failure } from '#server/platform/problems/failure.ts';
import { simplify } from './columns.ts';

const LONGEST_EXCERPT = 60;

const PLAIN = /^[ -~]*$/;

/** Normalizes text that looks the same, and removes what PostgreSQL cannot store. */
export function cleanText(text: string) {
  if (PLAIN.test(text)) return text.trim();
  return (
    text
      .toWellFormed()
      // Normalizing takes quadratic time in a run of accents. Unicode's own bound on one is 30.
      .replaceAll(/(\p{M}{30})\p{M}+/gu, '$1')
      .normalize('NFC')
      .replaceAll('\0', '')
      .replaceAll(/[\u00A0\u202F]/g, ' ')
      .trim()
  );
}

/** Enough of a value to recognise it in a message. */
export const excerpt = (value: string) =>
  cleanText(value.length > LONGEST_EXCERPT ? `${value.slice(0, LONGEST_EXCERPT)}…` : value);

const YES = new Set([
  'true',
  't',
  'yes',
  'y',
  'on',
  'x',
  'vrai',
  'oui',
  'o',
  'wahr',
  'ja',
  'verdadero',
  'si',
]);
const NO = new Set(['false', 'f', 'no', 'n', 'off', 'faux', 'non', 'falsch', 'nein', 'falso']);

/** A yes or no as people and their spreadsheets write it. Undefined for anything else. */
export function yesOrNo(value: string): boolean | undefined {
  if (/^[01](?:[.,]0+)?$/.test(value)) return value.startsWith('1');
  const word = YES.has(value) || NO.has(value) ? value : simplify(value);
  if (YES.has(word)) return true;
  return NO.has(word) ? false : undefined;
}

/** An empty value is undefined. Any other that is no yes or no rejects its row. */
export function readBoolean(value: string, column: string): boolean | undefined {
  const isYes = yesOrNo(value);
  if (isYes === undefined && value !== '')
    throw new Failure('import_bad_boolean', { column, value: excerpt(value) });
  return isYes;
}
