import { sql } from 'kysely';
import { criteriaOf, isManual, BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { wordJob } from '#contract/jobs.ts';
import { byLabel, labelled } from '#server/platform/database/label-search.ts';
import { matches, type Searched } from '#server/platform/database/paging.ts';

/** By the words that name a fix on the screens. A manual group's criterion has none, so its source's stand for it. */
const byFix = BUILT_IN_SOURCES.map((source): Searched => {
  if (isManual(source)) return labelled(sql`source = ${source}`, (t) => t(`sources.${source}`));
  const ids = criteriaOf(source).map(({ id }) => id);
  const named = byLabel('criterion', ids, (t, criterion) =>
    wordJob(t, { key: criterion, source, criterion, rows: [] }),
  );
  return (text) => sql<boolean>`(source = ${source} and ${matches([named], text)})`;
});

/** `searched` is folded already, and null only where that would be too long to index. */
const byOwnWords: Searched = (text) =>
  sql<boolean>`strpos(coalesce(searched, fold(subject || ' ' || detail)), fold(${text})) > 0`;

const byFinding: Searched = (text) => sql<boolean>`tasks.id in (
  select task_id from task_findings join findings on findings.id = finding_id
  where ${matches([...byFix, byOwnWords], text)}
)`;

/** Folds each name once, rather than once for each of its tasks. */
const byNameIn =
  (table: string, column: string): Searched =>
  (text) =>
    sql<boolean>`${sql.ref(column)} in (select id from ${sql.table(table)} where ${matches(['name'], text)})`;

/** Refusals and the audit log name a task as #12. */
const byNumber: Searched = (text) => sql<boolean>`'#' || tasks.id = ${text}`;

/** A condition on `tasks`. */
export const isFoundBy = (search: string) =>
  matches(
    [
      byNameIn('properties', 'tasks.property_id'),
      byNameIn('user_directory', 'tasks.assignee'),
      byNameIn('user_directory', 'tasks.assigned_by'),
      byNameIn('campaigns', 'tasks.campaign_id'),
      byNumber,
      'tasks.note',
      byFinding,
    ],
    search,
  );
