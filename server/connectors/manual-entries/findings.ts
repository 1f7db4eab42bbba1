import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import type { Inspection, SourceFinding } from '#server/engine/inspection.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { manualReading } from './readings.ts';

/** The manual groups whose toggle costs a hotel points. The fix is to flip it. */
export async function inspectManual(db: Database, hotelId: number, model: ScoringModel): Promise<Inspection> {
  const rows = await db
    .selectFrom('manual_groups')
    .leftJoin('manual_toggles', (join) => join.onRef('group_id', '=', 'id').on('property_id', '=', hotelId))
    .select(['id', 'description', 'is_on', 'set_at'])
    .execute();
  const groups = rows.map((row) => ({ ...row, key: manualGroupCriterion(row.id), isOn: row.is_on === true }));

  const findings = groups.flatMap(({ key, isOn, description, set_at }): SourceFinding[] => {
    const category = model.manualEntries.categories.find(({ id }) => id === key);
    const deducts = category?.criteria.some(({ weight }) => weight < 0);
    if (!category || deducts !== isOn) return [];
    const subject = category.name ?? key;
    return [
      {
        key,
        criteria: [key],
        subject,
        detail: description,
        since: set_at,
        effect: 'flipped',
        isCertain: true,
      },
    ];
  });

  return {
    findings,
    levelsAfter(fixed, asOf) {
      const switchedOn = groups.filter(({ key, isOn }) => isOn !== fixed.has(key)).map(({ id }) => id);
      return manualReading(model, switchedOn, asOf);
    },
  };
}
