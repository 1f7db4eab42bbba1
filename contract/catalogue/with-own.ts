import type { NamedSource } from '../calls/source-names.ts';
import { catalogue, type Catalogue, type Source } from './index.ts';
import { checkCriterion, ownSourceEntry } from './own-sources.ts';

const entryWithChecks = ({ id, checks }: NamedSource): Source => ({
  ...ownSourceEntry(id),
  categories: checks.map((check) => ({
    id: check.id,
    awareness: 0,
    compliance: 0,
    experience: 0,
    criteria: [checkCriterion(check.id) ?? []].flat(),
  })),
});

/** The catalogue with these own sources and their checks. Their weights are only in the scoring model. */
export const catalogueWith = (own: NamedSource[]): Catalogue => ({
  ...catalogue,
  ...Object.fromEntries(own.map((source) => [source.id, entryWithChecks(source)])),
});

/** Without what has been deleted. */
export const inUse = (own: NamedSource[]): NamedSource[] =>
  own
    .filter(({ is_deleted }) => !is_deleted)
    .map((source) => ({ ...source, checks: source.checks.filter(({ is_deleted }) => !is_deleted) }));
