// Rows hold the ids of a source and a criterion, but people search for their names.
import type { TFunction } from 'i18next';
import { sql } from 'kysely';
import type { NamedSource } from '#contract/calls/source-names.ts';
import { BUILT_IN_SOURCES, criteriaOf, type SourceId } from '#contract/catalogue/index.ts';
import { fold } from '#contract/names.ts';
import { byLabel } from '#server/platform/database/label-search.ts';
import { matches, type Searched } from '#server/platform/database/paging.ts';
import { isListedUnder } from './criteria.ts';

/**
 * The checks that have the text in their own name or their source's, which are the same in every language.
 * An id must be given whole, or a search for Tom would find all of `custom:3`.
 */
export function checksNamed(own: NamedSource[], text: string) {
  const folded = fold(text);
  const isFound = ({ id, name }: { id: string; name: string }) => id === text || fold(name).includes(folded);
  return own.flatMap((source) =>
    (isFound(source) ? source.checks : source.checks.filter(isFound)).map(({ id }) => ({
      source: source.id,
      id,
    })),
  );
}

type WordCriterion = (t: TFunction, named: { source: SourceId; criterion: string }) => string;

/** Searches a table with a `source` and a `criterion` by their names, with a criterion worded as its screen does. */
export const bySourceOrCriterion = (own: NamedSource[], word: WordCriterion): Searched[] => [
  byLabel('source', BUILT_IN_SOURCES, (t, source) => t(`sources.${source}`)),
  ...BUILT_IN_SOURCES.map((source): Searched => {
    const ids = criteriaOf(source).map(({ id }) => id);
    const named = byLabel('criterion', ids, (t, criterion) => word(t, { source, criterion }));
    return (text) => sql<boolean>`(source = ${source} and ${matches([named], text)})`;
  }),
  (text) => isListedUnder(checksNamed(own, text)),
];
