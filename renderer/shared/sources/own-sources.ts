import { queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { listSourceNames, type NamedSource } from '#contract/calls/source-names.ts';
import type { Catalogue } from '#contract/catalogue/index.ts';
import { catalogueWith, inUse } from '#contract/catalogue/with-own.ts';
import { useFeature } from '../api/meta.ts';
import { callQuery } from '../api/use-call.ts';

export const OWN_SOURCES = 'own-sources';

/** Like any call it is reloaded after a change, so a rename shows at once to whoever made it. */
export const sourceNamesQuery = queryOptions({
  ...callQuery(listSourceNames),
  staleTime: 60_000,
  retryOnMount: false,
});

export const useSourceNamesQuery = () => useQuery({ ...sourceNamesQuery, enabled: useFeature(OWN_SOURCES) });

const NONE: NamedSource[] = [];

interface Options {
  /** For what reaches into the past, such as a filter of closed findings. */
  withDeleted?: boolean;
}

/** The group's own sources. None on a server without them, or while their names cannot be had. */
export function useOwnSources({ withDeleted }: Options = {}): NamedSource[] {
  const all = useSourceNamesQuery().data?.sources ?? NONE;
  return useMemo(() => (withDeleted ? all : inUse(all)), [all, withDeleted]);
}

/** The built-in sources and the group's own. `sourcesIn` and `entriesIn` walk it. */
export function useCatalogue(options?: Options): Catalogue {
  const own = useOwnSources(options);
  return useMemo(() => catalogueWith(own), [own]);
}
