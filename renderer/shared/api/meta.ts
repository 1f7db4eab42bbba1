import { queryOptions, useQuery } from '@tanstack/react-query';
import type { AnswerOf } from '#contract/call.ts';
import { getMeta } from '#contract/calls/meta.ts';
import { send } from './client.ts';
import { hasStatus } from './problem.ts';
import { queryClient } from './query-client.ts';

export type Meta = Partial<AnswerOf<typeof getMeta>> & { features: string[] };

const PLAIN_SERVER: Meta = { features: [] };

async function loadMeta(): Promise<Meta> {
  try {
    return { ...PLAIN_SERVER, ...(await send(getMeta)) };
  } catch (error) {
    if (hasStatus(error, 401, 404)) return PLAIN_SERVER;
    throw error;
  }
}

export const metaQuery = queryOptions({ queryKey: ['meta'], queryFn: loadMeta, staleTime: Infinity });

/** Inside the shell it has always been loaded. Before that, a server counts as plain until it answers. */
export const useMeta = (): Meta => useQuery({ ...metaQuery, retryOnMount: false }).data ?? PLAIN_SERVER;

/** Whether the server offers something beyond the plain v1 calls. */
export const useFeature = (name: string): boolean => useMeta().features.includes(name);

/** Undefined, which means this device's zone, on a server that names none. */
export const groupTimeZone = (): string | undefined =>
  queryClient.getQueryData(metaQuery.queryKey)?.time_zone;
