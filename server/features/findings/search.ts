import type { TFunction } from 'i18next';
import { sql, type Expression } from 'kysely';
import { CLOSURES } from '#contract/calls/findings.ts';
import type { NamedSource } from '#contract/calls/source-names.ts';
import { BUILT_IN_SOURCES, SEVERITIES } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { fold } from '#contract/names.ts';
import type { Database } from '#server/platform/database/database.ts';
import { matches } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { checksNamed } from './by-names.ts';
import { answersToAny, CRITERIA } from './criteria.ts';
import { hasFindingId } from './ids.ts';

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

const findSources = byNames(BUILT_IN_SOURCES, (source, t) => [source, t(`sources.${source}`)]);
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
function findIds(db: Database, search: string, pastDay?: Day) {
  const inLongText = matches(['subject', 'detail', 'application', 'acknowledged_note'], search);
  const wasWordedSo = pastDay
    ? sql<boolean>`id in (
        select finding_id from former_finding_texts
        where changed_on > ${pastDay}
          and ${matches(['former_finding_texts.subject', 'former_finding_texts.detail'], search)}
      )`
    : sql<boolean>`false`;
  return db
    .selectNoFrom([
      idsOf('properties', matches(['name', 'code'], search)).as('hotels'),
      idsOf('user_directory', matches(['name'], search)).as('users'),
      idsOf('findings', sql`(searched is null and ${inLongText}) or ${hasFindingId(search)}`).as('spells'),
      idsOf('findings', wasWordedSo).as('reworded'),
    ])
    .executeTakeFirstOrThrow();
}

/** Finds the text in a finding's own words, and in the names of all that it refers to. A past day adds its words then. */
export async function searchCondition(
  db: Database,
  own: NamedSource[],
  search: string,
  pastDay?: Day,
): Promise<Expression<boolean>> {
  const { hotels, users, spells, reworded } = await findIds(db, search, pastDay);
  const found = {
    property_id: hotels,
    id: [...spells, ...reworded],
    acknowledged_by: users,
    source: findSources(search),
    severity: findSeverities(search),
    closed_as: findClosures(search),
  };
  const tests = [
    ...Object.entries(found)
      .filter(([, values]) => values.length > 0)
      .map(([column, values]) => isAnyOf(`findings.${column}`, values)),
    answersToAny([...findCriteria(search), ...checksNamed(own, search)]),
    sql`strpos(searched, fold(${search})) > 0`,
  ];
  return sql`(${sql.join(tests, sql` or `)})`;
}
