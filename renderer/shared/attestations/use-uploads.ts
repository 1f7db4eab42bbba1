import { randomId } from '@mantine/hooks';
import { useState } from 'react';
import { type AttestationFile, discardAttestationFile } from '#contract/calls/attestations.ts';
import { send } from '../api/client.ts';
import { uploadFile } from './upload-file.ts';

/** It is under way until it has `stored` or `error`. */
export interface Upload {
  id: string;
  file: File;
  cancel: AbortController;
  /** The share that has been sent, from 0 to 1. */
  sent: number;
  stored?: AttestationFile;
  /** A picture's address in this window. Whoever shows it revokes it. */
  preview?: string;
  error?: unknown;
}

/** A failure needs no word, since the server clears what is never submitted. */
const discard = ({ pid }: AttestationFile) =>
  void send(discardAttestationFile, { params: { pid } }).catch(() => undefined);

const previewOf = (file: File, { media_type }: AttestationFile) =>
  media_type.startsWith('image/') ? URL.createObjectURL(file) : undefined;

function abandon({ cancel, stored }: Upload) {
  cancel.abort();
  if (stored) discard(stored);
}

/** The files of one submission. Each is sent as soon as it is chosen, and fails or is retried by itself. */
export function useUploads(hotelPid: number) {
  const [all, setAll] = useState<Upload[]>([]);
  const update = (id: string, change: Partial<Upload>) =>
    setAll((uploads) => uploads.map((each) => (each.id === id ? { ...each, ...change } : each)));

  async function start({ id, file, cancel: { signal } }: Upload) {
    update(id, { sent: 0, error: undefined });
    try {
      const onProgress = (sent: number) => update(id, { sent });
      const stored = await uploadFile(hotelPid, file, { onProgress, cancelled: signal });
      if (signal.aborted) discard(stored);
      else update(id, { stored, preview: previewOf(file, stored) });
    } catch (error) {
      update(id, { error });
    }
  }

  return {
    all,
    add(files: File[]) {
      const added = files.map((file) => ({ id: randomId(), file, sent: 0, cancel: new AbortController() }));
      setAll((uploads) => [...uploads, ...added]);
      for (const upload of added) void start(upload);
    },
    retry: (upload: Upload) => void start(upload),
    remove(upload: Upload) {
      abandon(upload);
      setAll((uploads) => uploads.filter(({ id }) => id !== upload.id));
    },
    abandonAll: () => all.forEach(abandon),
  };
}

export type Uploads = ReturnType<typeof useUploads>;
