// A finding answers to the criterion that it is listed under. An open threat also answers to its class, such as
// ransomware. Any other finding's further `criteria` only serve the arithmetic: a critical application is not low-risk.
import { sql, type Expression } from 'kysely';
import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import {
  catalogue,
  entriesIn,
  isManual,
  sourcesIn,
  type Catalogue,
  type SourceId,
} from '#contract/catalogue/index.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';

/** Two sources may use the same id. */
interface SourceCriterion {
  source: SourceId;
  id: string;
}

const MANUAL_SOURCES = sourcesIn(catalogue).filter(isManual);

const allCriteriaIn = (sources: Catalogue) =>
  entriesIn(sources).flatMap(([source, { categories }]) =>
    categories.flatMap(({ id: category, criteria }) =>
      criteria.map((criterion) => ({ ...criterion, source, category })),
    ),
  );

/** The built-in ones. An admin's check is never an event and has no classes, so what follows holds for it too. */
export const CRITERIA = allCriteriaIn(catalogue);
const OPEN_THREATS = CRITERIA.filter(({ unit }) => unit.kind === 'open');
const EVENTS = CRITERIA.filter(({ unit }) => unit.kind === 'event');

export const isOfManualSource = isAnyOf('source', MANUAL_SOURCES);

const idsAt = (source: SourceId, criteria: SourceCriterion[]) =>
  criteria.filter((criterion) => criterion.source === source).map(({ id }) => id);

const anyOf = (tests: Expression<boolean>[]) =>
  sql<boolean>`(${sql.join([...tests, sql`false`], sql` or `)})`;

export function isListedUnder(criteria: SourceCriterion[]) {
  const sources = [...new Set(criteria.map(({ source }) => source))];
  return anyOf(
    sources.map((source) => sql`(source = ${source} and ${isAnyOf('criterion', idsAt(source, criteria))})`),
  );
}

/** By the criterion that it is listed under, which unlike its `effect` stays the same for as long as it lasts. */
export const canOnlyFade = isListedUnder(
  CRITERIA.filter(({ unit }) => ['event', 'rate'].includes(unit.kind)),
);

/** The ids that a finding answers to, or null if that is only its `criterion`. With literals, so as to group by it. */
export const severalCriteria = sql<string[] | null>`case
  when (source, criterion) in (${sql.join(OPEN_THREATS.map(({ source, id }) => sql`(${sql.lit(source)}, ${sql.lit(id)})`))})
  then criteria end`;

export function answersToAny(wanted: SourceCriterion[]): Expression<boolean> {
  const byClass = OPEN_THREATS.flatMap((threat) => {
    const classes = idsAt(threat.source, wanted).filter((id) => idsAt(threat.source, EVENTS).includes(id));
    return classes.length > 0 ? sql<boolean>`(${isListedUnder([threat])} and criteria && ${classes})` : [];
  });
  return anyOf([isListedUnder(wanted), ...byClass]);
}

/** A manual group is a category with one criterion of the same id. It keeps its history once it is deleted. */
function manualGroups(id: string): SourceCriterion[] {
  const isGroup = id === manualGroupCriterion(Number(/\d*$/.exec(id)?.[0]));
  return isGroup ? MANUAL_SOURCES.map((source) => ({ source, id })) : [];
}

/** The good side of a share has no findings of its own, so it stands for the bad side. */
export const criteriaNamed = (sources: Catalogue, name: string): SourceCriterion[] => [
  ...allCriteriaIn(sources)
    .filter(({ id }) => id === name)
    .map(({ source, id, opposite }) => ({
      source,
      id: opposite ?? id,
    })),
  ...manualGroups(name),
];

export const criteriaInCategory = (sources: Catalogue, name: string): SourceCriterion[] => [
  ...allCriteriaIn(sources).filter(({ category }) => category === name),
  ...manualGroups(name),
];
