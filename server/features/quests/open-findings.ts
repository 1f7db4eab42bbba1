import { sql } from 'kysely';
import { progressUnitOf, type QuestCriterion } from '#contract/catalogue/quests.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { isStreak } from './progress.ts';
import type { CountOpen } from './rules.ts';

const keyOf = (hotelId: number, source: string, criterion: string) => `${hotelId} ${source} ${criterion}`;

/** Counts what the ledger has open in these quests' criteria. Gives each hotel's counts. */
export async function readOpenCounts(
  db: Database,
  targets: (QuestCriterion | undefined)[],
  hotels: HotelRights,
): Promise<(hotelId: number) => CountOpen> {
  const counted = targets.flatMap((target) => (target && !isStreak(progressUnitOf(target)) ? [target] : []));
  if (counted.length === 0) return () => () => 0;

  const rows = await db
    .selectFrom(['findings', sql<{ id: string }>`unnest(criteria)`.as<'counted'>(sql`counted(id)`)])
    .select(['property_id', 'source', 'counted.id as criterion'])
    .select([
      sql<number>`count(*)`.as('findings'),
      // A share of machines counts each once, however many findings it has.
      sql<number>`count(distinct coalesce(machine, key))`.as('members'),
    ])
    .where(isAmong('property_id', hotels))
    .where(isAnyOf('source', [...new Set(counted.map(({ source }) => source))]))
    .where(isAnyOf('counted.id', [...new Set(counted.map(({ criterion }) => criterion.id))]))
    .where(isOpen)
    .groupBy(['property_id', 'source', 'counted.id'])
    .execute();
  const counts = new Map(rows.map((row) => [keyOf(row.property_id, row.source, row.criterion), row]));
  return (hotelId) =>
    ({ source, criterion }) => {
      const { findings = 0, members = 0 } = counts.get(keyOf(hotelId, source, criterion.id)) ?? {};
      return criterion.unit.kind === 'share' ? members : findings;
    };
}
