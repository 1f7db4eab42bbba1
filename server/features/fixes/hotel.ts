import type { StaleSource } from '#contract/calls/fixes.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { readProperty } from '#server/accounts/hotels/queries.ts';
import { addLiveReadings } from '#server/connectors/any-source.ts';
import type { Needs } from '#server/engine/services.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { readHeldQuests } from '#server/features/quests/held-quests.ts';
import type { HeldQuest } from '#server/features/quests/rules.ts';
import { isStale } from '#server/scoring/coverage.ts';
import type { Readings, ScoringModel } from '#server/scoring/types.ts';

export type FixNeeds = Needs<'db' | 'cache' | 'clock' | 'calendar' | 'connectors'>;

/** All that one hotel's score is computed from at this moment. */
export interface Hotel {
  id: number;
  now: Date;
  model: ScoringModel;
  readings: Readings;
  quests: HeldQuest[];
}

export async function readHotel({ db, clock, calendar }: FixNeeds, id: number): Promise<Hotel> {
  const now = clock.now();
  const [{ model }, held, questsOf] = await Promise.all([
    currentModel(db),
    db.selectFrom('readings').selectAll().where('property_id', '=', id).execute(),
    readHeldQuests(db, calendar, { hotels: [id] }),
    // Refuses a hotel that does not exist.
    readProperty(db, id),
  ]);

  const readings: Readings = {};
  for (const { source, reading } of held) readings[source] = reading;
  const hotels = [{ hotelId: id, isVisible: true, readings, questBonuses: 0 }];
  await addLiveReadings(db, { model, hotels, at: now });
  return { id, now, model, readings, quests: questsOf(id) };
}

export const staleAmong = ({ readings, now }: Hotel, sources: readonly SourceId[]): StaleSource[] =>
  sources.flatMap((source) => {
    const arrivedAt = readings[source]?.arrivedAt;
    return arrivedAt && isStale(arrivedAt, now) ? [{ source, arrived_at: arrivedAt }] : [];
  });
