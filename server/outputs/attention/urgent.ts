import { sql } from 'kysely';
import type { Urgent } from '#contract/calls/attention.ts';
import { isUrgent } from '#server/engine/findings/conditions.ts';
import { selectSpells, toSpell } from '#server/engine/findings/spells.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';

/** At hidden and closed hotels too. A sold one has no open spell. */
export const urgentFindings = (db: Database) => db.selectFrom('findings').where(isUrgent);

/** Whether one of them is behind the cap of a `record`. */
export const hasUrgentFinding = sql<boolean>`exists (
  select from findings where findings.property_id = record.property_id and findings.cap = record.cap and ${isUrgent}
)`;

/** The lowest cap first, then what nobody has acknowledged, then what is on a known machine, then the newest. */
export const worstFirst = sql`findings.cap, acknowledged_at is not null, machine is null, opened_at desc, since desc, findings.id`;

/** The worst `limit` urgent findings, with the counts of them all. */
export async function readUrgent(
  { db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>,
  { limit, hotelId }: { limit: number; hotelId?: number },
): Promise<Urgent> {
  const isAsked = hotelId ? sql<boolean>`findings.property_id = ${hotelId}` : sql<boolean>`true`;
  const [rows, counts] = await Promise.all([
    selectSpells(db, calendar.dayOf(clock.now()))
      .where(isUrgent)
      .where(isAsked)
      .orderBy(worstFirst)
      .limit(limit)
      .execute(),
    urgentFindings(db)
      .where(isAsked)
      .select([
        sql<number>`count(*)`.as('total'),
        sql<number>`count(distinct property_id)`.as('hotels'),
        sql<number>`count(acknowledged_at)`.as('acknowledged'),
      ])
      .executeTakeFirstOrThrow(),
  ]);
  return { findings: rows.map(toSpell), ...counts };
}
