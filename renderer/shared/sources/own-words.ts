import { t } from 'i18next';
import type { NamedSource } from '#contract/calls/source-names.ts';
import { standInFor } from '#contract/own-stand-ins.ts';
import { queryClient } from '../api/query-client.ts';
import { setOwnWords } from '../language.ts';
import { sourceNamesQuery } from './own-sources.ts';

const { queryKey } = sourceNamesQuery;

/** Each missing key reloads the names once, so one that the server does not know cannot lead to a loop. */
const askedFor = new Set<string>();
let isReloadDue = false;

function reloadNames() {
  isReloadDue = false;
  void queryClient.invalidateQueries({ queryKey });
}

/** Words a key that has no translation. One of an own source means that another admin has just added it. */
export function wordMissingKey(key: string, defaultValue?: string): string {
  const standIn = standInFor(t, key);
  if (standIn === undefined) return defaultValue ?? key;
  // Later, as this runs while a screen is drawn, and once for all that the screen lacks.
  if (!askedFor.has(key) && !isReloadDue) {
    isReloadDue = true;
    setTimeout(reloadNames);
  }
  askedFor.add(key);
  return standIn;
}

/** Keeps the translations in step with the answer that names own sources, so they also go with its session. */
export function followSourceNames(): void {
  let last: NamedSource[] | undefined;
  queryClient.getQueryCache().subscribe(() => {
    const sources = queryClient.getQueryData(queryKey)?.sources;
    if (sources === last) return;
    last = sources;
    askedFor.clear();
    setOwnWords(sources ?? []);
  });
}
