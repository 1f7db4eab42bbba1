import type { Activity, Task, TaskFinding, TaskSummary } from '#contract/calls/tasks.ts';
import { groupBy } from '#contract/group-by.ts';
import { selectSpells, toSpell } from '#server/engine/findings/spells.ts';
import { byName } from '#server/features/fixes/findings.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { readSummaries, workState } from './summaries.ts';

/** Gives each of these tasks' findings, by name. */
export async function readTaskFindings(db: Database, taskIds: number[], today: Day) {
  const rows = await selectSpells(db, today)
    .innerJoin('task_findings', 'task_findings.finding_id', 'findings.id')
    .leftJoin('user_directory as claimer', 'claimer.id', 'claimed_by')
    .select(['task_id', 'points', 'can_only_fade', 'has_come_back', 'claimed_at', 'claimer.name as claimer'])
    .select(workState.as('state'))
    .where(isAnyOf('task_id', taskIds))
    .execute();
  const byTask = groupBy(rows, ({ task_id }) => task_id);

  return (taskId: number): TaskFinding[] =>
    (byTask.get(taskId) ?? [])
      .map((row) => ({
        ...toSpell(row),
        points: row.points,
        can_only_fade: row.can_only_fade,
        state: row.state,
        claimed: row.claimed_at && { by: row.claimer ?? '', at: row.claimed_at.toISOString() },
        has_come_back: row.has_come_back,
      }))
      .toSorted(byName);
}

async function readActivity(db: Database, taskId: number): Promise<Activity[]> {
  const rows = await db
    .selectFrom('task_activity')
    .innerJoin('user_directory as holder', 'holder.id', 'assignee')
    .leftJoin('user_directory as actor', 'actor.id', 'user_id')
    .select(['task_activity.id as pid', 'kind', 'at', 'text'])
    .select(['actor.name as by', 'holder.name as assignee_name'])
    .where('task_id', '=', taskId)
    .orderBy('task_activity.id')
    .execute();
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }));
}

async function readStaleSources(db: Database, { hotel }: TaskSummary, findings: TaskFinding[], now: Date) {
  const awaited = new Set(findings.filter(({ state }) => state !== 'closed').map(({ source }) => source));
  const readings = await db
    .selectFrom('readings')
    .select(['source', 'reading'])
    .where('property_id', '=', hotel.pid)
    .where(isAnyOf('source', [...awaited]))
    .orderBy('source')
    .execute();
  return readings
    .filter(({ reading }) => isStale(reading, now))
    .map(({ source, reading }) => ({ source, arrived_at: reading.arrivedAt }));
}

/** A task at a hotel that `db` does not hold is answered like one that does not exist. */
export async function readSummary(db: Database, id: number, today: Day): Promise<TaskSummary> {
  const [summary] = await readSummaries(db, [id], today);
  if (!summary) throw new Refusal(404, 'no_such_task');
  return summary;
}

export async function readTask(
  { db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>,
  id: number,
): Promise<Task> {
  const now = clock.now();
  const today = calendar.dayOf(now);
  const summary = await readSummary(db, id, today);
  const findings = (await readTaskFindings(db, [id], today))(id);
  return {
    ...summary,
    findings,
    activity: await readActivity(db, id),
    stale_sources: await readStaleSources(db, summary, findings, now),
  };
}
