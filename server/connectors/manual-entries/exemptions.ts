import type { BodyOf } from '#contract/call.ts';
import type { setApplicability } from '#contract/calls/manual-entries.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { findManualGroup } from './groups.ts';

/** Makes a group not applicable at a hotel, or applicable again. Its toggle stays as it is, and goes on ageing. */
export async function changeApplicability(
  change: ScoreChange,
  { caller: { userId }, audit }: { caller: Caller; audit: Audit },
  hotelId: number,
  { group_pid, is_applicable, reason }: BodyOf<typeof setApplicability>,
): Promise<void> {
  const { trx, now } = change;
  const hotel = await readProperty(trx, hotelId);
  const { group } = await findManualGroup(change, group_pid);
  const ended = await trx
    .updateTable('manual_exemptions')
    .set({ ended_by: userId, ended_at: now })
    .where('property_id', '=', hotelId)
    .where('group_id', '=', group.pid)
    .where('ended_at', 'is', null)
    .returning('reason')
    .executeTakeFirst();

  if (!is_applicable) {
    if (!reason) throw new Refusal(400, 'exemption_needs_reason');
    await trx
      .insertInto('manual_exemptions')
      .values({
        property_id: hotelId,
        group_id: group.pid,
        name: group.name,
        reason,
        started_by: userId,
        started_at: now,
      })
      .execute();
  }
  await audit.record(trx, {
    action: is_applicable ? 'group-made-applicable' : 'group-made-not-applicable',
    hotels: [hotelId],
    subject: `${hotel.name}: ${group.name}`,
    before: { is_applicable: !ended, reason: ended?.reason },
    after: { is_applicable, reason: reason || undefined },
  });
}
