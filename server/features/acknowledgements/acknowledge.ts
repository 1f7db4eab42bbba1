import type { Spell } from '#contract/calls/findings.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { isAmong } from '#server/api/access/hotel-rights.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { selectSpells, toSpell } from '#server/engine/findings/spells.ts';
import type { Needs } from '#server/engine/services.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** The first person to acknowledge a spell keeps it, so nobody's name or note is replaced by another's. */
export function acknowledge(
  { db, clock, calendar, audit }: Needs<'db' | 'clock' | 'calendar'> & { audit: Audit },
  { userId, hotels }: Pick<Caller, 'userId' | 'hotels'>,
  pid: number,
  note: string,
): Promise<Spell> {
  return db.transaction().execute(async (trx) => {
    const now = clock.now();
    const spell = selectSpells(trx, calendar.dayOf(now))
      .where('findings.id', '=', pid)
      .where(isAmong('findings.property_id', hotels));

    const found = await spell.forUpdate().executeTakeFirst();
    if (!found) throw new Refusal(404, 'no_such_spell');
    if (found.closed_at) throw new Refusal(409, 'finding_closed');
    if (found.acknowledged_at && found.acknowledged_by !== userId)
      throw new Refusal(409, 'already_acknowledged', { name: found.acknowledger ?? '' });

    await trx
      .updateTable('findings')
      .set({
        acknowledged_by: userId,
        acknowledged_at: found.acknowledged_at ?? now,
        acknowledged_note: note,
      })
      .where('id', '=', pid)
      .execute();
    const { property_id, hotel_name, subject, source, criterion, detail } = found;
    await audit.record(trx, {
      action: 'finding-acknowledged',
      hotels: [property_id],
      after: { name: subject ? `${hotel_name}: ${subject}` : hotel_name, source, criterion, detail, note },
    });
    return toSpell(await spell.executeTakeFirstOrThrow());
  });
}
