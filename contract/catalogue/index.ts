import { dnsFilter } from './dnsfilter.ts';
import { fortinet } from './fortinet.ts';
import { sentinelOne } from './sentinelone.ts';
import { threatSpikeLabs } from './threatspikelabs.ts';
import type { Criterion, Source, SourceId } from './types.ts';

export * from './types.ts';

/** Every source with its default weights. The engine, the editors, quests and labels all read this. */
export const catalogue: Record<SourceId, Source> = {
  sentinelOne,
  fortinet,
  dnsFilter,
  // Its categories are the groups that admins create.
  manualEntries: { slug: 'manual-entries', scoringWeight: 10, categories: [] },
  threatSpikeLabs,
};

export const criteriaOf = (source: SourceId): Criterion[] =>
  catalogue[source].categories.flatMap((category) => category.criteria);
