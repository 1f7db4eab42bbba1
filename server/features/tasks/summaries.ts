// How every reader turns tasks' rows into what the API sends.
import { sql } from 'kysely';
import type { TaskSummary, WorkState } from '#contract/calls/tasks.ts';
import type { Severity } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import { isEarned, isTaskOverdue } from '#server/engine/assignments/conditions.ts';
import { lastArrival } from '#server/engine/findings/last-arrival.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { mostSevere } from './draft.ts';

/** Of `task_findings` joined to `findings`. A held spell is out of its source's sight, so no arrival shows it. */
export const workState = sql<WorkState>`case
  when not ${isOpen} then 'closed'
  when claimed_at is null then 'to_do'
  when can_only_fade then 'fading'
  when not is_held and claimed_at < ${lastArrival} then 'still_found'
  else 'waiting'
end`;

/** Tasks with the names of their hotels, people and campaigns. */
export const selectTasks = (db: Database) =>
  db
    .selectFrom('tasks')
    .innerJoin('properties', 'properties.id', 'tasks.property_id')
    .innerJoin('user_directory as holder', 'holder.id', 'tasks.assignee')
    .innerJoin('user_directory as assigner', 'assigner.id', 'tasks.assigned_by')
    .leftJoin('campaigns', 'campaigns.id', 'tasks.campaign_id');

const readTallies = (db: Database, taskIds: number[]) =>
  db
    .selectFrom('task_findings')
    .innerJoin('findings', 'findings.id', 'finding_id')
    .select([
      'task_id',
      'source',
      'criterion',
      sql<number>`count(*)`.as('total'),
      sql<number>`count(*) filter (where ${isOpen})`.as('open'),
      sql<number>`count(*) filter (where ${workState} = 'waiting')`.as('waiting'),
      sql<number>`count(*) filter (where ${isEarned})`.as('fixed'),
      sql<Severity[] | null>`array_agg(distinct severity) filter (where ${isOpen})`.as('severities'),
    ])
    .where(isAnyOf('task_id', taskIds))
    .groupBy(['task_id', 'source', 'criterion'])
    .orderBy('total', 'desc')
    .orderBy('source')
    .orderBy('criterion')
    .execute();

function sumUp(tallies: Awaited<ReturnType<typeof readTallies>>) {
  const count = (name: keyof TaskSummary['counts']) => tallies.reduce((all, tally) => all + tally[name], 0);
  const severities = tallies.flatMap((tally) => tally.severities ?? []);
  return {
    severity: severities.length > 0 ? mostSevere(severities) : null,
    counts: { total: count('total'), open: count('open'), waiting: count('waiting'), fixed: count('fixed') },
    criteria: tallies.map(({ source, criterion, total }) => ({ source, criterion, count: total })),
  };
}

/** In the order of `ids`, without those that `db` does not hold. */
export async function readSummaries(db: Database, ids: number[], today: Day): Promise<TaskSummary[]> {
  const rows = await selectTasks(db)
    .selectAll('tasks')
    .select(['properties.name as hotel_name', 'campaigns.name as campaign_name'])
    .select(['holder.name as assignee_name', 'assigner.name as assigned_by_name'])
    .select(isTaskOverdue(today).as('is_overdue'))
    .where(isAnyOf('tasks.id', ids))
    .execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  const tallies = groupBy(await readTallies(db, ids), ({ task_id }) => task_id);

  return ids
    .flatMap((id) => byId.get(id) ?? [])
    .map(({ id, property_id, hotel_name, campaign_id, campaign_name, assigned_at, ended_at, ...row }) => ({
      pid: id,
      hotel: { pid: property_id, name: hotel_name },
      campaign: campaign_id === null ? null : { pid: campaign_id, name: campaign_name ?? '' },
      assigned_at: assigned_at.toISOString(),
      ended_at: ended_at?.toISOString() ?? null,
      ...row,
      ...sumUp(tallies.get(id) ?? []),
    }));
}
