import { sql } from 'kysely';
import { isEarned } from '#server/engine/assignments/conditions.ts';
import { isClosedSince } from '#server/engine/findings/conditions.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { AssessedBatch, RecordedDay } from '#server/engine/scoring-day.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import type { HotelRecord } from '#server/scoring/score-day.ts';
import { about, addActivity } from './activity.ts';
import { rejoinComebacks } from './reopen.ts';

const ofTask = sql`task_findings join findings on findings.id = finding_id where task_id = tasks.id`;

export const recountPoints = (trx: Transaction, taskIds: number[]) =>
  trx
    .updateTable('tasks')
    .set({ done_points: sql`(select coalesce(sum(points), 0) from ${ofTask} and ${isEarned})` })
    .where(isAnyOf('id', taskIds))
    .execute();

/** Marks as done those of these open tasks that have no open finding left. */
const markDone = ({ trx, at }: Pick<RecordedDay, 'trx' | 'at'>, taskIds: number[]) =>
  trx
    .updateTable('tasks')
    .set({ status: 'done', ended_at: at, awaits_score: true })
    .where(isAnyOf('id', taskIds))
    .where('status', '=', 'open')
    .where(sql<boolean>`not exists (select from ${ofTask} and ${isOpen})`)
    .execute();

/** Gives the tasks that have just been done their scores in `records`. Their mail names that score, so it waits too. */
async function announceDone(day: Pick<RecordedDay, 'trx' | 'events'>, records: HotelRecord[]) {
  const overalls = Object.fromEntries(records.map(({ hotelId, overall }) => [hotelId, overall]));
  const ended = await day.trx
    .updateTable('tasks')
    .set({
      awaits_score: false,
      ended_overall: sql`(${json(overalls)} ->> property_id::text)::double precision`,
    })
    .where(sql<boolean>`awaits_score`)
    .where('status', '=', 'done')
    .returning(['id', 'property_id', 'assignee', 'ended_at'])
    .$narrowType<{ ended_at: Date }>()
    .execute();
  await addActivity(
    day,
    day.trx,
    ended.map((task) => ({ ...about(task), kind: 'done', at: task.ended_at })),
  );
}

/** Ends those of these open tasks that have no open finding left, at the scores in `records`. */
export async function endFinished(
  day: Pick<RecordedDay, 'trx' | 'at' | 'events'>,
  taskIds: number[],
  records: HotelRecord[],
): Promise<void> {
  await markDone(day, taskIds);
  await announceDone(day, records);
}

/** It comes first, so that a fault which is back neither ends its task nor earns a campaign's bonus. */
export async function followComebacks(day: AssessedBatch): Promise<void> {
  const rejoined = await rejoinComebacks(day);
  if (rejoined.length > 0) await recountPoints(day.trx, rejoined);
}

/**
 * Brings tasks in line with what this transaction wrote to the ledger, all of which bears the time `at` or a later
 * one. With nothing written, that is one look at an index.
 */
async function followClosures(day: AssessedBatch) {
  const { trx, at } = day;
  const advanced = await trx
    .selectFrom('findings')
    .innerJoin('task_findings', 'finding_id', 'findings.id')
    .select('task_id')
    .distinct()
    .where(isClosedSince(at))
    .where('is_assigned', '=', true)
    .execute();

  const taskIds = advanced.map(({ task_id }) => task_id);
  if (taskIds.length === 0) return;
  await recountPoints(trx, taskIds);
  await markDone(day, taskIds);
}

export async function followBatch(batch: AssessedBatch): Promise<void> {
  await followComebacks(batch);
  await followClosures(batch);
}

export async function followLedger(day: RecordedDay, records: HotelRecord[]): Promise<void> {
  await followClosures(day);
  await announceDone(day, records);
}
