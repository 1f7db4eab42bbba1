import type { TFunction } from 'i18next';
import { sql, type Expression } from 'kysely';
import { CLOSURES } from '#contract/calls/findings.ts';
import { catalogue, SEVERITIES, sourcesIn } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { fold } from '#contract/names.ts';
import { findingIdOf } from '#server/engine/findings/spells.ts';
import type { Database } from '#server/platform/database/database.ts';
import { matches } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { answersToAny, CRITERIA } from './criteria.ts';

/** Gives a search for those of the values that have the text in one of their names, in any language. */
function byNames<Value>(values: readonly Value[], namesOf: (value: Value, t: TFunction) => string[]) {
  const named = values.map((value) => ({
    value,
    names: LANGUAGES.flatMap((language) => namesOf(value, translator(language))).map(fold),
  }));
  return (search: string) => {
    const folded = fold(search);
    return named.filter(({ names }) => names.some((name) => name.includes(folded))).map(({ value }) => value);
  };
}

const SOURCES = sourcesIn(catalogue);
const findSources = byNames(SOURCES, (source, t) => [source, t(`sources.${source}`)]);
const findSeverities = byNames(SEVERITIES, (severity, t) => [t(`severities.${severity}`)]);
const findClosures = byNames(CLOSURES, (closure, t) => [closure, t(`findings.closures.${closure}`)]);
const findCriteria = byNames(CRITERIA, ({ source, category, id }, t) => [
  id,
  t(`criteria.${source}.${id}`),
  wordCriterion(t, { source, criterion: id }),
  t(`categories.${source}.${category}`),
]);

const idsOf = (table: string, condition: Expression<boolean>) =>
  sql<number[]>`(select coalesce(jsonb_agg(id), '[]') from ${sql.table(table)} where ${condition})`;

/** These are looked up first, so that the search itself needs no join and can be answered from an index. */
function findIds(db: Database, search: string) {
  const inLongText = matches(['subject', 'detail', 'application', 'acknowledged_note'], search);
  const source = SOURCES.find((each) => search.startsWith(findingIdOf(each, '')));
  const hasId = source
    ? sql`source = ${source} and key = ${search.slice(findingIdOf(source, '').length)}`
    : sql`false`;
  return db
    .selectNoFrom([
      idsOf('properties', matches(['name', 'code'], search)).as('hotels'),
      idsOf('user_directory', matches(['name'], search)).as('users'),
      idsOf('findings', sql`(searched is null and ${inLongText}) or (${hasId})`).as('spells'),
    ])
    .executeTakeFirstOrThrow();
}

/** Finds the text in a finding's own words, and in the names of all that it refers to. */
export async function searchCondition(db: Database, search: string): Promise<Expression<boolean>> {
  const { hotels, users, spells } = await findIds(db, search);
  const found = {
    property_id: hotels,
    id: spells,
    acknowledged_by: users,
    source: findSources(search),
    severity: findSeverities(search),
    closed_as: findClosures(search),
  };
  const tests = [
    ...Object.entries(found)
      .filter(([, values]) => values.length > 0)
      .map(([column, values]) => isAnyOf(`findings.${column}`, values)),
    answersToAny(findCriteria(search)),
    sql`strpos(searched, fold(${search})) > 0`,
  ];
  return sql`(${sql.join(tests, sql` or `)})`;
}
