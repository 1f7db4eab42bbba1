import { useRef, useState } from 'react';
import { wordError } from '#renderer/shared/api/problem.ts';
import { type PictureChange, readPicture } from './picture.ts';

/** Undefined while the stored picture is kept. */
type Change = PictureChange | undefined;

export type PictureChoice = ReturnType<typeof usePictureChoice>;

/** The picture of a property's form. Reading a file takes time, so a later choice overrides a read in progress. */
export function usePictureChoice(stored: string | null) {
  const [change, setChange] = useState<Change>();
  const [error, setError] = useState<string>();
  const latest = useRef<Change | Promise<Change>>(undefined);

  function settle(next: Change, fault?: string) {
    latest.current = next;
    setChange(next);
    setError(fault);
  }

  function choose(file: File) {
    const reading = readPicture(file);
    latest.current = reading;
    reading.then(
      (picture) => latest.current === reading && settle(picture),
      (fault: unknown) => latest.current === reading && settle(change, wordError(fault)),
    );
  }

  return {
    preview: change === undefined ? stored : change?.preview,
    error,
    choose,
    remove: () => settle(stored ? null : undefined),
    /** The change to save. Waits for a read in progress, and rejects if that fails. */
    whenRead: async () => latest.current,
  };
}
