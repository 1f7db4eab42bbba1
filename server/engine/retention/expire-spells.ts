import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { Needs } from '#server/engine/services.ts';
import { deleteInBatches } from './delete-in-batches.ts';

/** Deletes the spells that closed too long ago. An open one stays, however old. */
export async function expireSpells(
  { db, calendar, settings }: Needs<'db' | 'calendar' | 'settings'>,
  now: Date,
) {
  const today = DateTime.fromISO(calendar.dayOf(now), { zone: 'utc' });
  const firstKept = today.minus({ months: settings.findingsRetentionMonths }).toFormat('yyyy-MM-dd');
  // First, so that a day with spells missing never passes for whole.
  await db.updateTable('ledger').set({ whole_from: firstKept }).where('whole_from', '<', firstKept).execute();
  // The same expression as in the index `findings_by_end`, so that the index is used.
  await deleteInBatches(
    db,
    'findings',
    sql`coalesce(closed_at, 'infinity') < ${calendar.startOf(firstKept)}`,
  );
}
