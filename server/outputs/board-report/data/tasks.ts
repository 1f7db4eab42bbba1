import { sql } from 'kysely';
import type { Needs } from '#server/engine/services.ts';
import type { Period } from '#server/platform/time/periods.ts';

export interface TasksDone {
  done: number;
  /** Those of them that ended after their due day. */
  late: number;
}

export async function countTasksDone(
  { db, calendar }: Needs<'db' | 'calendar'>,
  { first, last }: Period,
): Promise<TasksDone> {
  const tasks = await db
    .selectFrom('tasks')
    .select(['due_on', sql<Date>`ended_at`.as('ended_at')])
    .where('status', '=', 'done')
    .where('ended_at', '>=', calendar.startOf(first))
    .where('ended_at', '<=', calendar.endOf(last))
    .execute();
  const late = tasks.filter(({ due_on, ended_at }) => due_on !== null && calendar.dayOf(ended_at) > due_on);
  return { done: tasks.length, late: late.length };
}
