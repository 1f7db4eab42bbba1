import type { UncoveredSite } from '#contract/calls/threatspikelabs.ts';
import type { Problem } from '#contract/problem.ts';
import { counted, named } from '#server/platform/imports/notes.ts';
import { sum } from '#server/scoring/curves.ts';
import type { SitePlan } from './import-plan.ts';
import { typeOf, type Report } from './incident.ts';

/** What becomes of the `rows` good rows of a file. */
export function countRows(plans: SitePlan[], rows: number) {
  const added = sum(plans.map(({ changes }) => changes.added.length));
  const updated = sum(plans.map(({ changes }) => changes.updated.length));
  const deleted = sum(plans.map(({ changes }) => changes.deleted));
  return { added, updated, deleted, unchanged: rows - added - updated - deleted };
}

/** The warnings that an import shows the admin. `countedUntil` is the end of its `as_of` day. */
export function notesOn(
  plans: SitePlan[],
  reports: Report[],
  uncovered: UncoveredSite[],
  countedUntil: Date,
): Problem[] {
  const { unchanged, updated, deleted } = countRows(plans, reports.length);
  const nearDuplicates = plans.flatMap((plan) => plan.nearDuplicates).toSorted((one, other) => one - other);
  const sites = (matches: (plan: SitePlan) => boolean) => plans.filter(matches).map(({ name }) => name);

  return [
    ...counted('incidents_unchanged', unchanged),
    ...counted('incidents_updated', updated),
    ...counted('incidents_deleted', deleted),
    ...named('incidents_near_duplicates', nearDuplicates.map(String)),
    ...counted('incidents_after_as_of', reports.filter(({ occurredAt }) => occurredAt > countedUntil).length),
    ...named(
      'incidents_new_sites',
      sites(({ id }) => id === undefined),
    ),
    ...named(
      'incidents_uncovered_sites',
      sites(({ isCovered }) => !isCovered),
    ),
    ...named(
      'incidents_unknown_types',
      [...new Set(reports.map(({ category }) => category))].filter((category) => !typeOf(category)),
    ),
    ...named(
      'incidents_caps_held',
      uncovered.flatMap(({ name, cap }) => (cap === null ? [] : name)),
    ),
  ];
}
