import { skipToken, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { AMBIGUOUS_DATES, type DateOrder, type ImportResult } from '#contract/calls/imports.ts';
import { ApiError, hasStatus } from '../api/problem.ts';
import { useAction } from '../api/use-action.ts';
import { ASKED_ONCE, chosenFile, type ChosenFile } from './chosen-file.ts';
import { encodingOf } from './encoding.ts';

/** As it goes into an import call's query. */
export interface ImportQuery {
  dry_run: 'true' | 'false';
  date_order?: DateOrder;
  encoding?: string;
}

export interface ImportOptions<Result extends ImportResult> {
  /** For the real run, `previewed` is what the dry run answered. */
  upload: (body: Uint8Array, query: ImportQuery, previewed?: Result) => Promise<Result>;
  /** The values of the caller's own controls. When one changes, the file is checked again. */
  choices?: unknown;
  /** A larger file is refused without being sent. */
  largestBytes: number;
  onImported: (result: Result) => void;
}

interface Chosen extends ChosenFile {
  dateOrder?: DateOrder;
  encoding?: string;
}

/** An import in two steps: a dry run as soon as a file is chosen, then the real one. */
export function useImport<Result extends ImportResult>(options: ImportOptions<Result>) {
  const { upload, choices, largestBytes, onImported } = options;
  const [chosen, setChosen] = useState<Chosen>();

  async function run(file: Chosen, dryRun: ImportQuery['dry_run'], previewed?: Result) {
    const query = { dry_run: dryRun, date_order: file.dateOrder, encoding: file.encoding };
    return upload(await file.read(), query, previewed);
  }

  const check = useQuery({
    queryKey: ['import', chosen?.id, chosen?.dateOrder, chosen?.encoding, choices],
    queryFn: chosen ? () => run(chosen, 'true') : skipToken,
    ...ASKED_ONCE,
  });
  const commit = useAction(
    (file: Chosen) =>
      run(file, 'false', check.data).catch((error: unknown) => {
        // Someone has changed the records since the preview, so it is made again.
        if (hasStatus(error, 409)) void check.refetch();
        throw error;
      }),
    { failure: false, onSuccess: onImported },
  );

  const refusal = check.error instanceof ApiError ? check.error.problem : null;

  return {
    file: chosen?.file ?? null,
    dateOrder: chosen?.dateOrder,
    ambiguity: refusal?.code === AMBIGUOUS_DATES ? refusal : null,
    ...encodingOf(chosen?.encoding, check.data?.notes, check.error),
    check,
    commit,
    submit: () => chosen && commit.mutate(chosen),
    chooseFile(this: void, file: File | null) {
      commit.reset();
      setChosen(file ? chosenFile(file, largestBytes) : undefined);
    },
    chooseDateOrder: (dateOrder?: DateOrder) => setChosen(chosen && { ...chosen, dateOrder }),
    chooseEncoding: (named?: string) => setChosen(chosen && { ...chosen, encoding: named }),
  };
}
