import { importOwnResults, type Mapping } from '#contract/calls/own-imports.ts';
import { send } from '#renderer/shared/api/client.ts';
import type { ChosenFile } from '#renderer/shared/imports/chosen-file.ts';

/** What is said of one file beside its mapping. The next file starts without. */
export interface Choices {
  encoding?: string;
  /** The code of the hotel that the whole file is about. */
  hotel?: string;
  coversAll?: boolean;
  day?: string;
}

/** All that decides what an import does. */
export interface Upload extends Choices {
  source: number;
  file: ChosenFile;
  /** None for a file in our own columns. */
  mapping: Mapping | undefined;
}

export async function sendUpload(upload: Upload, { isDryRun }: { isDryRun: boolean }) {
  const { source, file, mapping, encoding, hotel, coversAll, day } = upload;
  const head = new TextEncoder().encode(mapping ? JSON.stringify(mapping) : '');
  const bytes = await file.read();
  const body = new Uint8Array(head.length + bytes.length);
  body.set(head);
  body.set(bytes, head.length);

  const query = {
    dry_run: String(isDryRun),
    encoding,
    hotel,
    all_hotels: String(coversAll ?? false),
    as_of: day,
    mapping_bytes: head.length || undefined,
  };
  return send(importOwnResults, { params: { pid: source }, query, body });
}
