// Ends that were counted from a day which has not come are counted from today instead.
import { sql } from 'kysely';
import { selectTicked, setToggles } from '#server/connectors/manual-entries/toggles.ts';
import { lastValidDay, redated } from '#server/connectors/manual-entries/validity.ts';
import type { LedgerWrite } from '#server/engine/findings/ledger.ts';
import { rewindReminders } from '#server/outputs/attestation-mail/reminders.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';

async function rewindApprovals({ trx, at: now, calendar }: LedgerWrite) {
  const approved = await trx
    .selectFrom('attestations')
    .select(['id', 'submitted_at', 'valid_until'])
    .where('submitted_at', '>', now)
    .where('valid_until', 'is not', null)
    .$narrowType<{ valid_until: Day }>()
    .execute();
  for (const { id, submitted_at, valid_until } of approved) {
    const end = addDays(valid_until, calendar.ageOf(submitted_at, now));
    await trx.updateTable('attestations').set({ valid_until: end }).where('id', '=', id).execute();
  }
}

async function rewindToggles({ trx, at: now, calendar }: LedgerWrite) {
  const today = calendar.dayOf(now);
  const written = await selectTicked(trx)
    .innerJoin('manual_groups', 'id', 'group_id')
    .select('validity_days')
    .where('valid_until', 'is not', null)
    .where(
      sql<boolean>`(property_id, group_id) in (select property_id, group_id from manual_ticks where started_at > ${now})`,
    )
    .execute();
  const toggles = written.map(({ validity_days, ...toggle }) => ({
    ...toggle,
    validUntil:
      toggle.setAt > now
        ? lastValidDay(today, validity_days)
        : redated({ ...toggle, firstDay: calendar.dayOf(toggle.setAt) }, validity_days, today),
  }));
  await setToggles({ trx, now }, toggles, null);
}

/** It tells the future by its times, so it comes before those are set to now. What only seemed to expire counts again by itself. */
export async function rewindAttestations(write: LedgerWrite): Promise<void> {
  await rewindApprovals(write);
  await rewindToggles(write);
  await rewindReminders(write.trx, write.at);
}
