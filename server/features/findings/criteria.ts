import { sql, type Expression } from 'kysely';
import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import {
  catalogue,
  criteriaOf,
  isManual,
  sourcesIn,
  type Criterion,
  type SourceId,
} from '#contract/catalogue/index.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';

/** A criterion of one source. Two sources may use the same id. */
export interface SourceCriterion {
  source: SourceId;
  id: string;
}

/** The good side of a share has no findings of its own. */
export const FAULTS = sourcesIn(catalogue).flatMap((source) =>
  criteriaOf(source)
    .filter(({ opposite }) => opposite === undefined)
    .map((criterion) => ({ source, ...criterion })),
);

const EVENTS = FAULTS.filter(({ unit }) => unit.kind === 'event');

const isEvent = ({ source, id }: SourceCriterion) =>
  EVENTS.some((event) => event.source === source && event.id === id);

/**
 * A finding answers to the criterion that it is listed under, and to the kind of event that it is: an open threat is
 * also ransomware. Its other `criteria` only serve the arithmetic, so a critical application is no "low-risk" one.
 */
export const FILED_UNDER = sql<string[]>`array(
  select distinct id from unnest(findings.criteria) as id
  where id = findings.criterion or findings.source || ':' || id = any(${EVENTS.map(({ source, id }) => `${source}:${id}`)})
)`;

export const isOfManualSource = isAnyOf('findings.source', sourcesIn(catalogue).filter(isManual));

/** The same rule in SQL, for any of these criteria. */
export function answersToAny(wanted: SourceCriterion[]): Expression<boolean> {
  const tests = [...new Set(wanted.map(({ source }) => source))].map((source) => {
    const own = wanted.filter((criterion) => criterion.source === source);
    const isListed = isAnyOf(
      'findings.criterion',
      own.map(({ id }) => id),
    );
    const events = own.filter(isEvent).map(({ id }) => id);
    const answers = events.length > 0 ? sql`(${isListed} or findings.criteria && ${events})` : isListed;
    return sql`(findings.source = ${source} and ${answers})`;
  });
  return tests.length > 0 ? sql`(${sql.join(tests, sql` or `)})` : sql`false`;
}

const faultOf = (source: SourceId, { id, opposite }: Criterion) => ({ source, id: opposite ?? id });

/** A manual group is a category with one criterion of the same id. It keeps its history once it is deleted. */
const manualGroups = (id: string) =>
  isManualGroupCriterion(id)
    ? sourcesIn(catalogue)
        .filter(isManual)
        .map((source) => ({ source, id }))
    : [];

export const criteriaNamed = (id: string): SourceCriterion[] => [
  ...sourcesIn(catalogue).flatMap((source) =>
    criteriaOf(source)
      .filter((criterion) => criterion.id === id)
      .map((criterion) => faultOf(source, criterion)),
  ),
  ...manualGroups(id),
];

export const criteriaInCategory = (id: string): SourceCriterion[] => [
  ...sourcesIn(catalogue).flatMap((source) =>
    catalogue[source].categories
      .filter((category) => category.id === id)
      .flatMap(({ criteria }) => criteria.map((criterion) => faultOf(source, criterion))),
  ),
  ...manualGroups(id),
];

const isManualGroupCriterion = (id: string) => id === manualGroupCriterion(Number(/\d+$/.exec(id)?.[0]));
