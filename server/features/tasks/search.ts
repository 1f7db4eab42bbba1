import { sql } from 'kysely';
import type { NamedSource } from '#contract/calls/source-names.ts';
import { wordJob } from '#contract/jobs.ts';
import { bySourceOrCriterion } from '#server/features/findings/by-names.ts';
import { hasFindingId } from '#server/features/findings/ids.ts';
import { matches, type Searched } from '#server/platform/database/paging.ts';

/** By the words that name a fix on the screens. */
const byFix = (own: NamedSource[]) =>
  bySourceOrCriterion(own, (t, named) => wordJob(t, { ...named, key: named.criterion, rows: [] }));

/** `searched` is folded already, and null only where that would be too long to index. */
const byOwnWords: Searched = (text) =>
  sql<boolean>`strpos(coalesce(searched, fold(subject || ' ' || detail)), fold(${text})) > 0`;

const byFinding =
  (own: NamedSource[]): Searched =>
  (text) =>
    sql<boolean>`tasks.id in (
  select task_id from task_findings join findings on findings.id = finding_id
  where ${matches([...byFix(own), byOwnWords, hasFindingId], text)}
)`;

/** Folds each name once, rather than once for each of its tasks. */
const byNameIn =
  (table: string, column: string): Searched =>
  (text) =>
    sql<boolean>`${sql.ref(column)} in (select id from ${sql.table(table)} where ${matches(['name'], text)})`;

/** Refusals and the audit log name a task as #12. */
const byNumber: Searched = (text) => sql<boolean>`'#' || tasks.id = ${text}`;

/** A condition on `tasks`. */
export const isFoundBy = (search: string, own: NamedSource[]) =>
  matches(
    [
      byNameIn('properties', 'tasks.property_id'),
      byNameIn('user_directory', 'tasks.assignee'),
      byNameIn('user_directory', 'tasks.assigned_by'),
      byNameIn('campaigns', 'tasks.campaign_id'),
      byNumber,
      'tasks.note',
      byFinding(own),
    ],
    search,
  );
