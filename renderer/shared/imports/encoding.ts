import { ENCODING_NOTE, ENCODING_NOTE_WITHOUT_SAMPLES, NOT_TEXT } from '#contract/calls/imports.ts';
import type { Problem } from '#contract/problem.ts';
import { ApiError } from '../api/problem.ts';

export const isEncodingNote = ({ code }: Problem) =>
  [ENCODING_NOTE, ENCODING_NOTE_WITHOUT_SAMPLES].includes(code);

/** The encoding that the user chose, or else the server's guess, which they may want to correct. */
export function encodingOf(chosen: string | undefined, notes: Problem[] | undefined, error: Error | null) {
  const refusal = error instanceof ApiError ? error.problem : null;
  const encoding = chosen ?? (notes?.find(isEncodingNote) ?? refusal)?.values?.encoding?.toString();
  return { encoding, offersEncoding: encoding !== undefined || refusal?.code === NOT_TEXT };
}
