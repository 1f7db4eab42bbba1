import { randomId } from '@mantine/hooks';
import { t } from 'i18next';
import { MIB } from '#contract/sizes.ts';

export interface ChosenFile {
  /** New at each choice, even of the same file. */
  id: string;
  file: File;
  read: () => Promise<Uint8Array>;
}

/**
 * Reads the file once, so that what is imported is what was checked, even if it is saved again meanwhile. One that is
 * too large is refused without being read or sent.
 */
export function chosenFile(file: File, largestBytes: number): ChosenFile {
  const bytes = file.size <= largestBytes ? file.arrayBuffer() : undefined;
  async function read() {
    if (!bytes) throw new Error(t('problems.import_too_large', { megabytes: largestBytes / MIB }));
    return new Uint8Array(await bytes);
  }
  return { id: randomId(), file, read };
}

/** For a query about a chosen file, whose answer is costly to ask for and of no use later. */
export const ASKED_ONCE = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false };
