import type { Finding } from '#contract/calls/findings.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { readUnrecorded } from '#server/connectors/any-source.ts';
import { readActiveDisputes } from '#server/engine/exceptions/queries.ts';
import { findingIdOf } from '#server/engine/findings/spells.ts';
import type { Needs } from '#server/engine/services.ts';
import { currentModel } from '#server/engine/weights/models.ts';

export type FindingNeeds = Needs<'db' | 'clock' | 'calendar' | 'connectors'>;

/** The harmless findings that the ledger leaves out while they have no weight. They have no spell. */
export async function readUnrecordedFindings(
  services: FindingNeeds,
  hotelId: number,
  source: SourceId,
): Promise<Finding[]> {
  const { db, clock, calendar } = services;
  const { model } = await currentModel(db);
  const unrecorded = await readUnrecorded(services, source, { id: hotelId, model });
  const active = await readActiveDisputes(db, hotelId, calendar.dayOf(clock.now()));
  const disputes = new Map(
    active.map(({ source, finding_key, ...mark }) => [findingIdOf(source, finding_key), mark]),
  );

  return unrecorded.map(({ key, criterion, subject, detail, count, since, fades_on, is_certain }) => ({
    id: findingIdOf(source, key),
    source,
    criterion,
    subject,
    detail,
    count,
    since,
    fades_on,
    cap: null,
    cap_lifts_on: null,
    is_fixable: false,
    can_be_false_positive: !is_certain,
    dispute: disputes.get(findingIdOf(source, key)) ?? null,
  }));
}
