// The only writer of toggles, so that their history in `manual_ticks` is whole.
import { sql } from 'kysely';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { hasExpired, redated } from './validity.ts';

type Write = Pick<ScoreChange, 'trx' | 'now'>;

interface Toggle {
  hotelId: number;
  groupId: number;
  isOn: boolean;
  /** By default it has no end. */
  validUntil?: Day | null;
  attestationId?: number | null;
  /** By default the writer, and now. */
  setBy?: number | null;
  setAt?: Date;
}

export async function setToggles(
  { trx, now }: Write,
  toggles: Toggle[],
  userId: number | null,
): Promise<void> {
  if (toggles.length === 0) return;
  const rows = toggles.map(({ hotelId, groupId, isOn, validUntil, attestationId, setBy, setAt }) => ({
    property_id: hotelId,
    group_id: groupId,
    is_on: isOn,
    set_by: setBy === undefined ? userId : setBy,
    set_at: setAt ?? now,
    valid_until: isOn ? validUntil : null,
    attestation_id: isOn ? attestationId : null,
  }));
  const setting = sql`property_id, group_id, set_by, set_at, valid_until, attestation_id`;
  await sql`
    with next as (select * from jsonb_populate_recordset(null::manual_toggles, ${json(rows)})),
    ended as (
      update manual_ticks set ended_at = ${now}
      where ended_at is null and (property_id, group_id) in (select property_id, group_id from next)
    ),
    started as (insert into manual_ticks (${setting}, started_at) select ${setting}, ${now} from next where is_on)
    insert into manual_toggles select * from next
    on conflict (property_id, group_id) do update set
      is_on = excluded.is_on, set_by = excluded.set_by, set_at = excluded.set_at,
      valid_until = excluded.valid_until, attestation_id = excluded.attestation_id`.execute(trx);
}

/** Makes a group's toggles as if never set: at these hotels, or at all. */
export async function unsetToggles({ trx, now }: Write, groupId: number, hotelIds?: number[]): Promise<void> {
  const isAtHotels = hotelIds ? isAnyOf('property_id', hotelIds) : sql<boolean>`true`;
  await trx.deleteFrom('manual_toggles').where('group_id', '=', groupId).where(isAtHotels).execute();
  await trx
    .updateTable('manual_ticks')
    .set({ ended_at: now })
    .where('ended_at', 'is', null)
    .where('group_id', '=', groupId)
    .where(isAtHotels)
    .execute();
}

/** The toggles that were set on, whether or not they have expired. */
export const selectTicked = (db: Database) =>
  db
    .selectFrom('manual_toggles')
    .select(['property_id as hotelId', 'group_id as groupId', 'is_on as isOn', 'valid_until as validUntil'])
    .select(['attestation_id as attestationId', 'set_by as setBy', 'set_at as setAt'])
    .where('is_on', '=', true);

/** Follows a change of a group's validity. What has expired stays so, and with no validity left is simply off. */
export async function redateToggles(
  write: Write,
  calendar: Calendar,
  groupId: number,
  validityDays: number | null,
) {
  const today = calendar.dayOf(write.now);
  const ticked = await selectTicked(write.trx).where('group_id', '=', groupId).execute();
  const changed = ticked.flatMap((toggle): Toggle[] => {
    if (hasExpired(toggle.validUntil, today)) return validityDays ? [] : [{ ...toggle, isOn: false }];
    const validUntil = redated({ ...toggle, firstDay: calendar.dayOf(toggle.setAt) }, validityDays, today);
    return validUntil === toggle.validUntil ? [] : [{ ...toggle, validUntil }];
  });
  await setToggles(write, changed, null);
}
