import { sql } from 'kysely';
import { groupBy } from '#contract/group-by.ts';
import { rolesWith } from '#contract/roles.ts';
import { hasAccessOn, hasHotel } from '#server/accounts/users/rights.ts';
import { selectEnding } from '#server/features/attestations/duties.ts';
import { defineReminders } from '#server/outputs/mail/reminders.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { remindersDue } from './events.ts';
import type { Reminder } from './tables.ts';

const STAGE = sql<Reminder['stage']>`case when is_in_force then 'expiring' else 'expired' end`;

/**
 * All that are owed today at open hotels, whether or not they have been queued, the earliest end first. A renewal that
 * waits holds back the notice, but not the news that the points are lost.
 */
export const selectOwed = (db: Database, today: Day) =>
  selectEnding(db, today)
    .select(['property_pid as property_id', 'group_pid as group_id', 'valid_until', STAGE.as('stage')])
    .$narrowType<{ group_id: number; valid_until: Day }>()
    .where(sql<boolean>`(state = 'expiring' or (valid_until < ${today} and state <> 'not_applicable'))`)
    .orderBy('valid_until')
    .orderBy(sortKey('property_name'))
    .orderBy('group_pid');

export const reminderKey = ({ property_id, group_id, valid_until, stage }: Reminder) =>
  `${property_id} ${group_id} ${valid_until} ${stage}`;

const isQueued = sql<boolean>`exists (
  select from attestation_reminders queued
  where (queued.property_id, queued.group_id, queued.valid_until, queued.stage)
    = (property_pid, group_pid, duties.valid_until, ${STAGE})
)`;

/** Each hotel's managers. Where it has none, its regional admins, and failing those the admins. */
async function readAddressees(db: Database, hotelIds: number[], today: Day) {
  const roles = rolesWith('attestations.submit');
  const rows = await db
    .selectFrom(['properties', 'users'])
    .select(['properties.id as hotelId', 'users.id as userId', 'role'])
    .where(isAnyOf('properties.id', hotelIds))
    .where(isAnyOf('role', roles))
    .where(hasAccessOn(today))
    .where(hasHotel('properties.id'))
    .execute();
  const byHotel = groupBy(rows, ({ hotelId }) => hotelId);
  return (hotelId: number) => {
    const users = byHotel.get(hotelId) ?? [];
    const nearest = roles.findLast((role) => users.some((user) => user.role === role));
    return users.filter(({ role }) => role === nearest).map(({ userId }) => userId);
  };
}

export const { queue: queueReminders, rewind: rewindReminders } = defineReminders({
  table: 'attestation_reminders',
  event: remindersDue,
  async takeFresh(trx, now, calendar) {
    const today = calendar.dayOf(now);
    const fresh = await selectOwed(trx, today)
      .where(sql<boolean>`not ${isQueued}`)
      .execute();
    if (fresh.length === 0) return [];

    await insertMany(
      trx,
      'attestation_reminders',
      fresh.map((reminder) => ({ ...reminder, queued_at: now })),
    );
    const hotelIds = fresh.map(({ property_id }) => property_id);
    const addresseesAt = await readAddressees(trx, hotelIds, today);
    return fresh.flatMap((reminder) =>
      addresseesAt(reminder.property_id).map((userId) => ({ userId, reminder })),
    );
  },
});
