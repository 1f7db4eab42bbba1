import { sql, type Expression } from 'kysely';
import { catalogue, sourcesIn } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { LANGUAGES } from '#contract/fields.ts';
import type { Database } from '#server/platform/database/database.ts';
import { matches } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { answersToAny, FAULTS } from './criteria.ts';

const TRANSLATORS = LANGUAGES.map(translator);

/** A search holds no line break, so it cannot match across two names. */
const lines = (names: string[]) => names.join('\n');

const SOURCES = sourcesIn(catalogue);
const SOURCE_NAMES = SOURCES.map((source) =>
  lines([source, ...TRANSLATORS.map((t) => t(`sources.${source}`))]),
);
const FAULT_NAMES = FAULTS.map(({ source, id }) =>
  lines([
    id,
    ...TRANSLATORS.flatMap((t) => [
      t(`criteria.${source}.${id}`),
      wordCriterion(t, { source, criterion: id }),
    ]),
  ]),
);

/** The indexes of the names that hold the text. The database folds them, as it does the findings' own words. */
const indexesIn = (names: string[], search: string) => sql<number[]>`(
  select coalesce(jsonb_agg(place - 1), '[]') from unnest(${names}::text[]) with ordinality as names(name, place)
  where ${matches(['name'], search)}
)`;

/** Finds the text in a finding's own words, or in the name of its hotel, source or criterion in any language. */
export async function searchCondition(db: Database, search: string): Promise<Expression<boolean>> {
  const named = await db
    .selectNoFrom([
      indexesIn(SOURCE_NAMES, search).as('sources'),
      indexesIn(FAULT_NAMES, search).as('faults'),
      sql<number[]>`(
        select coalesce(jsonb_agg(id), '[]') from properties where ${matches(['name', 'code'], search)}
      )`.as('hotels'),
    ])
    .executeTakeFirstOrThrow();
  const tests = [
    isAnyOf('findings.property_id', named.hotels),
    isAnyOf(
      'findings.source',
      SOURCES.filter((_, index) => named.sources.includes(index)),
    ),
    answersToAny(FAULTS.filter((_, index) => named.faults.includes(index))),
    matches(['subject', 'detail', 'application', 'acknowledged_note'], search),
  ];
  return sql`(${sql.join(tests, sql` or `)})`;
}
