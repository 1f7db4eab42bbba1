import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { Needs } from '#server/engine/services.ts';
import { deleteInBatches } from './delete-in-batches.ts';

/** Deletes the tasks and spells that ended too long ago. An open one stays, and so does every spell of a task that stays. */
export async function expireSpells(
  { db, calendar, settings }: Needs<'db' | 'calendar' | 'settings'>,
  now: Date,
) {
  const today = DateTime.fromISO(calendar.dayOf(now), { zone: 'utc' });
  const firstKept = today.minus({ months: settings.findingsRetentionMonths }).toFormat('yyyy-MM-dd');
  // First, so that a day with spells missing never passes for whole.
  await db.updateTable('ledger').set({ whole_from: firstKept }).where('whole_from', '<', firstKept).execute();
  await db
    .updateTable('ledger')
    .set({ machines_whole_from: firstKept })
    .where('machines_whole_from', '<', firstKept)
    .execute();
  const cutOff = calendar.startOf(firstKept);
  // A campaign's tasks go together, so that its figures stay whole.
  await deleteInBatches(
    db,
    'tasks',
    sql`ended_at < ${cutOff} and not exists (
      select from tasks sibling
      where sibling.campaign_id = tasks.campaign_id and coalesce(sibling.ended_at, 'infinity') >= ${cutOff}
    )`,
  );
  // The same expression as in the index `findings_by_end`, so that the index is used.
  await deleteInBatches(
    db,
    'findings',
    sql`coalesce(closed_at, 'infinity') < ${cutOff}
      and not exists (select from task_findings where finding_id = findings.id)`,
  );
  await deleteInBatches(db, 'machine_spells', sql`closed_at < ${cutOff}`);
}
