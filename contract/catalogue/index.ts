import { dnsFilter } from './dnsfilter.ts';
import { fortinet } from './fortinet.ts';
import { manualEntries } from './manual-entries.ts';
import { checkCriterion, isOwn, ownSourceEntry, pidOfOwn } from './own-sources.ts';
import { sentinelOne } from './sentinelone.ts';
import { threatSpikeLabs } from './threatspikelabs.ts';
import {
  BUILT_IN_SOURCES,
  type ArrivingSource,
  type BuiltInSource,
  type BySource,
  type Criterion,
  type Severity,
  type Source,
  type SourceId,
  type VendorId,
} from './types.ts';

export * from './types.ts';

export type Catalogue = BySource<Source>;

/** Every built-in source with its default weights. The engine, the editors, quests and labels all read this. */
export const catalogue: Record<BuiltInSource, Source> = {
  sentinelOne,
  fortinet,
  dnsFilter,
  manualEntries,
  threatSpikeLabs,
};

/** The figure that gives a hotel its size. */
export const HOTEL_SIZE: { source: VendorId; figure: string } = { source: 'sentinelOne', figure: 'agents' };

/** Throws for a source that is in stored data but not in the catalogue, rather than guess its kind. */
export function entryOf(source: SourceId): Source {
  if (isOwn(source)) return ownSourceEntry(source);
  if (!(source in catalogue)) throw new Error(`The source ${source} is not in the catalogue`);
  return catalogue[source];
}

export const isVendor = (source: SourceId): source is VendorId => entryOf(source).kind === 'vendor';
export const isManual = (source: SourceId) => entryOf(source).kind === 'manual';
export const isArriving = (source: SourceId): source is ArrivingSource => !isManual(source);

export const criteriaIn = ({ categories }: Source): Criterion[] =>
  categories.flatMap((category) => category.criteria);

export const criteriaOf = (source: BuiltInSource): Criterion[] => criteriaIn(entryOf(source));

export function findCriterion(source: SourceId, id: string): Criterion | undefined {
  if (isOwn(source)) return checkCriterion(id);
  for (const { criteria } of entryOf(source).categories) {
    const found = criteria.find((criterion) => criterion.id === id);
    if (found) return found;
  }
  return undefined;
}

export const severityOf = (source: SourceId, criterion: string): Severity =>
  findCriterion(source, criterion)?.severity ?? entryOf(source).severity ?? 'low';

/** Undefined for a criterion whose findings no action ends. */
export const defaultMinutesOf = (source: SourceId, criterion: string): number | undefined =>
  findCriterion(source, criterion)?.minutes ?? entryOf(source).minutes;

const BUILT_IN = new Set<string>(BUILT_IN_SOURCES);

const oldestFirst = (one: SourceId, other: SourceId) =>
  isOwn(one) && isOwn(other) ? pidOfOwn(one) - pidOfOwn(other) : Number(one > other) - Number(one < other);

/** Each once: the built-in ones in their usual order, then the others. */
export const inSourceOrder = (sources: readonly SourceId[]): SourceId[] => [
  ...BUILT_IN_SOURCES.filter((source) => sources.includes(source)),
  ...[...new Set(sources.filter((source) => !BUILT_IN.has(source)))].toSorted(oldestFirst),
];

/**
 * The sources that a model or a set of readings holds. Key order will not do, since jsonb does not keep it and a
 * floating-point sum depends on it.
 */
export const sourcesIn = (bySource: Partial<Record<SourceId, unknown>>): SourceId[] =>
  inSourceOrder(Object.keys(bySource) as SourceId[]).filter((source) => bySource[source]);

/** The same, each with its value. */
export const entriesIn = <Value>(bySource: Partial<Record<SourceId, Value>>) =>
  sourcesIn(bySource).map((source): [SourceId, Value] => [source, bySource[source] as Value]);
