import type { Mapping, OwnImportResult } from '#contract/calls/own-imports.ts';
import type { Upload } from './upload.ts';

/** An upload, and what its dry run answered. */
export interface Previewed {
  upload: Upload;
  result: OwnImportResult;
}

/** The rows of an unknown value may be the very ones that failed, and the rest would then score too well. */
export const awaitsAnswers = ({ upload, result }: Previewed) =>
  upload.mapping !== undefined && result.unknown_values.length + result.unknown_checks.length > 0;

/** A file with no rows can still say that nothing is open, so what counts is whether it covers a hotel. */
export const isImportable = (previewed: Previewed) =>
  previewed.result.hotels > 0 && !awaitsAnswers(previewed);

/** A result that was read with an earlier mapping, without the unknowns of columns that have been swapped since. */
export function resultFor(mapping: Mapping, earlier: Mapping, result: OwnImportResult): OwnImportResult {
  const resultColumn = ({ checks }: Mapping, pid: number) =>
    checks.find((rule) => rule.pid === pid)?.passed_column;
  return {
    ...result,
    unknown_hotels: mapping.hotel_column === earlier.hotel_column ? result.unknown_hotels : [],
    unknown_checks: mapping.check_column === earlier.check_column ? result.unknown_checks : [],
    unknown_values: result.unknown_values.filter(
      ({ pid }) => resultColumn(mapping, pid) === resultColumn(earlier, pid),
    ),
  };
}
