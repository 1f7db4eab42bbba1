import { sql } from 'kysely';
import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import { groupBy } from '#contract/group-by.ts';
import { unlessUnchanged } from '#server/engine/findings/digests.ts';
import { readOpenSpells, recordFindings } from '#server/engine/findings/ledger.ts';
import { UNLINKED } from '#server/engine/findings/vendor-closures.ts';
import type { Inspection, LevelsAfter, SourceFinding } from '#server/engine/inspection.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { addDays, type Day } from '#server/platform/time/calendar.ts';
import { valuesOf } from '#server/scoring/score.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { openExemptions } from './queries.ts';
import { manualReading, type ManualCells } from './readings.ts';
import { hasExpired, RENEWED } from './validity.ts';

const SOURCE = 'manualEntries';

/** One hotel's. */
export interface ManualFacts {
  groups: { id: number; description: string }[];
  /** A toggle that was never set is absent, and counts as off. */
  toggles: { groupId: number; isOn: boolean; setAt: Date; validUntil?: Day | null }[];
  /** The ids of the groups that are not applicable. */
  exempt?: number[];
  /** The day on which expiry is judged. Without one, nothing has expired. */
  day?: Day;
}

/** The toggles as they count: one that has expired has been off since the day after its last. */
const countedToggles = ({ toggles, day }: ManualFacts) =>
  toggles.map(({ groupId, isOn, setAt, validUntil }) =>
    validUntil && day && hasExpired(validUntil, day)
      ? { groupId, isOn: false, isExpired: true, since: addDays(validUntil, 1) }
      : { groupId, isOn, isExpired: false, since: setAt },
  );

const switching = (to: boolean) => (to ? 'switched on' : 'switched off');

/** The manual groups whose toggle costs a hotel points. The fix is to flip it. */
export function inspect(facts: ManualFacts, model: ScoringModel): Inspection {
  const exempt = new Set(facts.exempt?.map(manualGroupCriterion));
  const byKey = new Map(
    countedToggles(facts).map((toggle) => [manualGroupCriterion(toggle.groupId), toggle]),
  );
  const categories = new Map(model.manualEntries.categories.map((category) => [category.id, category]));

  const findings = facts.groups.flatMap(({ id, description }): SourceFinding[] => {
    const key = manualGroupCriterion(id);
    const { isOn = false, isExpired = false, since = null } = byKey.get(key) ?? {};
    const category = categories.get(key);
    if (!category || exempt.has(key)) return [];
    if (category.criteria.some(({ weight }) => weight < 0) !== isOn) return [];
    return [
      {
        key,
        criteria: [key],
        subject: category.name ?? key,
        detail: description,
        since,
        severity: valuesOf([category]) === 0 ? 'low' : undefined,
        effect: isExpired ? RENEWED : switching(!isOn),
        isCertain: true,
      },
    ];
  });

  return {
    findings,
    // To delete the group, reverse its meaning, clear the toggle or make it not applicable is no work done.
    closureOf({ key, effect }) {
      const toggle = byKey.get(key);
      const awaited = effect === RENEWED ? switching(true) : effect;
      return toggle && !exempt.has(key) && switching(toggle.isOn) === awaited ? 'fixed' : 'retired';
    },
  };
}

/** Returns how to get the facts of each of these hotels. */
async function readFacts(db: Database, hotelIds: number[], day: Day) {
  const groups = await db.selectFrom('manual_groups').select(['id', 'description']).orderBy('id').execute();
  const toggles = await db
    .selectFrom('manual_toggles')
    .select(['property_id', 'group_id as groupId', 'is_on as isOn', 'set_at as setAt'])
    .select('valid_until as validUntil')
    .where(isAnyOf('property_id', hotelIds))
    .execute();
  const exemptions = await openExemptions(db, hotelIds).select(['property_id', 'group_id']).execute();
  const togglesAt = groupBy(toggles, (toggle) => toggle.property_id);
  const exemptionsAt = groupBy(exemptions, (exemption) => exemption.property_id);
  return (hotelId: number): ManualFacts => ({
    groups,
    toggles: togglesAt.get(hotelId) ?? [],
    exempt: exemptionsAt.get(hotelId)?.map(({ group_id }) => group_id),
    day,
  });
}

/** A digest of the tables, which is far cheaper to fetch than their rows. Expiry changes no row, so it is counted. */
async function readDigest(db: Database, day: Day) {
  const { rows } = await sql`select
    (select md5(string_agg(own::text, '' order by id)) from manual_groups own) as groups,
    (select md5(string_agg(own::text, '' order by property_id, group_id)) from manual_toggles own) as toggles,
    (select md5(string_agg(id::text, ' ' order by id)) from manual_exemptions where ended_at is null) as exempt,
    (select count(*) from manual_toggles where valid_until < ${day}) as expired`.execute(db);
  return rows;
}

export async function recordManualFindings(day: ScoringDay): Promise<void> {
  const { trx, model, calendar } = day;
  const hotels = day.hotels.filter(({ status }) => status !== 'sold');
  const hotelIds = hotels.map(({ hotelId }) => hotelId);
  const withData = hotels.filter(({ readings }) => readings.manualEntries).map(({ hotelId }) => hotelId);
  const inputs = [await readDigest(trx, day.day), model.manualEntries, hotelIds, withData, calendar.timeZone];

  await unlessUnchanged(trx, SOURCE, inputs, async () => {
    const factsOf = await readFacts(trx, hotelIds, day.day);
    // With no group left, no hotel has manual data. Otherwise one lacks it when it has no toggle and no other source.
    const isUnlinked = (hotelId: number) =>
      model.manualEntries.categories.length > 0 && !withData.includes(hotelId);
    await recordFindings(day, SOURCE, await readOpenSpells(trx, SOURCE, hotelIds), (hotelId) =>
      isUnlinked(hotelId) ? UNLINKED : inspect(factsOf(hotelId), model),
    );
  });
}

export function levelsAfter(facts: ManualFacts, model: ScoringModel): LevelsAfter {
  const toggles = countedToggles(facts);
  const on = new Set(toggles.filter(({ isOn }) => isOn).map(({ groupId }) => groupId));
  const expired = toggles.filter(({ isExpired }) => isExpired).map(({ groupId }) => groupId);
  return (fixed, asOf) => {
    const isFixed = (id: number) => fixed.has(manualGroupCriterion(id));
    const cells: ManualCells = {
      on: facts.groups.map(({ id }) => id).filter((id) => on.has(id) !== isFixed(id)),
      expired: expired.filter((id) => !isFixed(id)),
      exempt: facts.exempt ?? [],
    };
    return manualReading(model, cells, asOf);
  };
}

export const readLevelsAfter = async (db: Database, hotelId: number, model: ScoringModel, today: Day) =>
  levelsAfter((await readFacts(db, [hotelId], today))(hotelId), model);
