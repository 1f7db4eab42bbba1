import { useState } from 'react';
import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import type { Mapping, OwnImportResult } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { hasStatus } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { chosenFile } from '#renderer/shared/imports/chosen-file.ts';
import { canCoverAllHotels, canRead, lackOf } from './mapping.ts';
import { type Choices, sendUpload, type Upload } from './upload.ts';
import { useDryRun } from './use-dry-run.ts';
import { useInspection } from './use-inspection.ts';

const take = (file: File | null | undefined) => (file ? chosenFile(file, LARGEST_TABLE_BYTES) : undefined);

/** From a chosen file, through its mapping and preview, to the import of exactly what was previewed. */
export function useResultsImport(
  source: OwnSource,
  dropped: File | undefined,
  onImported: (result: OwnImportResult) => void,
) {
  const [file, setFile] = useState(() => take(dropped));
  const [choices, setChoices] = useState<Choices>({});
  const [edited, setEdited] = useState<Mapping>();

  const inspection = useInspection(source, file, choices.encoding);
  const { columns = [], fits, mapping: start } = inspection.data ?? {};
  // The answers outlive the file, so that one which was corrected meanwhile is not mapped twice.
  const mapping = start && edited && canRead(edited, columns) ? edited : start;
  const isMapped = fits !== 'columns' || mapping !== start;

  const hotel = mapping?.hotel_column === undefined ? choices.hotel : undefined;
  const canCoverAll = mapping !== undefined && canCoverAllHotels(mapping, source.checks);
  const coversAll = canCoverAll && choices.coversAll;
  const lack = mapping && lackOf(mapping, source.checks, hotel);
  const isReadable = file && mapping && (isMapped ? !lack : lack !== 'hotel');
  const dryRun = useDryRun(
    isReadable
      ? { ...choices, source: source.pid, file, hotel, coversAll, mapping: isMapped ? mapping : undefined }
      : undefined,
  );

  const commit = useAction(
    (upload: Upload) =>
      sendUpload(upload, { isDryRun: false }).catch((error: unknown) => {
        // Someone has changed the checks since the preview, so it is made again.
        if (hasStatus(error, 409)) void dryRun.retry();
        throw error;
      }),
    { failure: false, onSuccess: onImported },
  );

  return {
    file,
    choices,
    inspection,
    mapping,
    isEdited: edited !== undefined,
    lack: isReadable ? undefined : lack,
    replacesMapping: isMapped && fits !== 'mapping' && source.mapping !== null,
    canCoverAll,
    dryRun,
    commit,
    editMapping: setEdited,
    choose: (change: Choices) => setChoices({ ...choices, ...change }),
    chooseFile(this: void, next: File | null) {
      commit.reset();
      setFile(take(next));
      setChoices({});
    },
  };
}
