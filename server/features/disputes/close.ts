import { sql } from 'kysely';
import { readUnrecorded } from '#server/connectors/any-source.ts';
import { statusOn } from '#server/engine/exceptions/queries.ts';
import { unrecordedCriteria } from '#server/engine/findings/harmless.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { weightsOf } from '#server/scoring/model.ts';
import type { ModelSource, Reading } from '#server/scoring/types.ts';

/** A resolved threat is no risk any more. It goes on costing points, so it can still be a false positive. */
export const hasOpenSpell = sql<boolean>`exists (
  select from findings
  where ${isOpen} and findings.property_id = disputes.property_id and findings.source = disputes.source
    and key = finding_key and (kind = 'false_positive' or effect is not null or disputes.criterion = any(criteria))
)`;

/**
 * Whether a finding with no spell is known to be gone. Only fresh data says so, since unlinking can be undone, and a
 * finding that was already out of its source's sight when the ledger began has no spell to stay open.
 */
function isKnownGone({ categories }: ModelSource, reading: Reading | undefined, criterion: string, at: Date) {
  const category = categories.find(({ criteria }) => criteria.some(({ id }) => id === criterion));
  // What an admin has deleted cannot come back.
  if (!category) return true;
  if (!reading || isStale(reading, at)) return false;
  const { withholdsQuests, unmeasured = [], notMeasured = [] } = reading;
  return !withholdsQuests && !unmeasured.includes(criterion) && !notMeasured.includes(category.id);
}

/** Closes the waiting disputes whose findings are gone. */
export async function closeDisputes({ trx, day, at, calendar, connectors, model, hotels }: ScoringDay) {
  const withoutSpell = await trx
    .selectFrom('disputes')
    .select(['id', 'property_id', 'source', 'criterion', 'finding_key'])
    .where(statusOn(day), '=', 'waiting')
    .where((where) => where.not(hasOpenSpell))
    .execute();

  const readingsOf = new Map(hotels.map(({ hotelId, readings }) => [hotelId, readings]));
  for (const { id, property_id, source, criterion, finding_key } of withoutSpell) {
    const reading = readingsOf.get(property_id)?.[source];
    if (!isKnownGone(weightsOf(model, source), reading, criterion, at)) continue;

    const unrecorded = unrecordedCriteria(source, model).includes(criterion)
      ? await readUnrecorded({ db: trx, calendar, connectors }, source, { id: property_id, model })
      : [];
    if (unrecorded.some(({ key }) => key === finding_key)) continue;
    await trx
      .updateTable('disputes')
      .set({ status: 'expired', closed_on: day })
      .where('id', '=', id)
      .execute();
  }
}
