import { sql } from 'kysely';
import { progressUnitOf, type QuestCriterion } from '#contract/catalogue/quests.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isStreak } from './progress.ts';
import type { CountOpen } from './rules.ts';

/** A share is of machines, each of which may have several findings. */
const countOf = ({ criterion }: QuestCriterion) =>
  criterion.unit.kind === 'share' ? sql<number>`count(distinct machine)` : sql<number>`count(*)`;

const keyOf = ({ source, criterion }: QuestCriterion) => `${source}:${criterion.id}`;

/** Counts what the ledger has open in these quests' criteria. Gives each hotel's counts. */
export async function readOpenCounts(
  db: Database,
  targets: (QuestCriterion | undefined)[],
  hotels: HotelRights,
): Promise<(hotelId: number) => CountOpen> {
  const counted = [...new Set(targets)].flatMap((target) =>
    target && !isStreak(progressUnitOf(target)) ? [target] : [],
  );
  if (counted.length === 0) return () => () => 0;

  const counts = counted.map(
    (target) => sql`${keyOf(target)}::text,
      ${countOf(target)} filter (where source = ${target.source} and ${target.criterion.id} = any(criteria))`,
  );
  const rows = await db
    .selectFrom('findings')
    .select([
      'property_id',
      sql<Record<string, number>>`jsonb_build_object(${sql.join(counts)})`.as('counts'),
    ])
    .where(isAmong('property_id', hotels))
    .where('source', 'in', [...new Set(counted.map(({ source }) => source))])
    .where(isOpen)
    .groupBy('property_id')
    .execute();
  const byHotel = new Map(rows.map((row) => [row.property_id, row.counts]));
  return (hotelId) => (target) => byHotel.get(hotelId)?.[keyOf(target)] ?? 0;
}
