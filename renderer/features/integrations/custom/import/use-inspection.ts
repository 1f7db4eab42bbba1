import { skipToken, useQuery } from '@tanstack/react-query';
import { inspectOwnFile } from '#contract/calls/own-imports.ts';
import { send } from '#renderer/shared/api/client.ts';
import { ASKED_ONCE, type ChosenFile } from '#renderer/shared/imports/chosen-file.ts';

/** A file's columns, and the mapping to start from. */
export const useInspection = (pid: number, file: ChosenFile | undefined, encoding: string | undefined) =>
  useQuery({
    queryKey: ['own-file', pid, file?.id, encoding],
    queryFn: file
      ? async () => send(inspectOwnFile, { params: { pid }, query: { encoding }, body: await file.read() })
      : skipToken,
    ...ASKED_ONCE,
  });
