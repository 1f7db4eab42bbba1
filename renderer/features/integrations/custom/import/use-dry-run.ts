import { useDebouncedValue } from '@mantine/hooks';
import { hashKey, keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { ASKED_ONCE } from '#renderer/shared/imports/chosen-file.ts';
import { sendUpload, type Upload } from './upload.ts';

const PAUSE_MS = 250;

const queryKeyOf = (upload: Upload | undefined) => ['own-dry-run', { ...upload, file: upload?.file.id }];

/**
 * What the upload would do. A large file takes seconds, so one dry run is out at a time, and the next waits for a pause in
 * the edits. Meanwhile the last answer about the same file is still given, and `isBehind`.
 */
export function useDryRun(upload: Upload | undefined) {
  const [sent, setSent] = useState<Upload>();
  const query = useQuery({
    queryKey: queryKeyOf(sent),
    queryFn: sent
      ? async () => ({ upload: sent, result: await sendUpload(sent, { isDryRun: true }) })
      : skipToken,
    placeholderData: keepPreviousData,
    ...ASKED_ONCE,
  });

  const wanted = hashKey(queryKeyOf(upload));
  const isSent = wanted === hashKey(queryKeyOf(sent));
  const [paused] = useDebouncedValue(wanted, PAUSE_MS);
  const isDue = upload?.file !== sent?.file || (paused === wanted && !query.isFetching);
  if (!isSent && isDue) setSent(upload);

  const isBehind = upload !== undefined && (!isSent || query.isFetching);
  const error = isBehind || !upload ? null : query.error;
  const previewed = !error && query.data?.upload.file === upload?.file ? query.data : undefined;
  return { previewed, error, isBehind, retry: query.refetch };
}

export type DryRun = ReturnType<typeof useDryRun>;
