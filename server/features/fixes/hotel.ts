import type { StaleSource } from '#contract/calls/fixes.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { addLiveReadings } from '#server/connectors/any-source.ts';
import type { Needs } from '#server/engine/services.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { readQuestsHeldBy } from '#server/features/quests/hotel-quests.ts';
import type { HeldQuest } from '#server/features/quests/rules.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isStale } from '#server/scoring/coverage.ts';
import type { Readings, ScoringModel } from '#server/scoring/types.ts';
import { readOpenFindings, type OpenFinding } from './findings.ts';
import { readMinutes, type MinutesOf } from './minutes.ts';
import { rankingOf, readNewestRecords, type Ranking } from './rank.ts';

export type FixNeeds = Needs<'db' | 'cache' | 'clock' | 'calendar' | 'connectors'>;

/** All that one hotel's score and rank are computed from at this moment, and the findings behind them. */
export interface Hotel {
  id: number;
  now: Date;
  model: ScoringModel;
  readings: Readings;
  quests: HeldQuest[];
  open: OpenFinding[];
  ranking: Ranking;
  minutesOf: MinutesOf;
}

/** What is the same for every hotel. A change of weights rewrites the records, and so empties the cache. */
const readGroup = async (db: Database) => ({
  model: (await currentModel(db)).model,
  records: await readNewestRecords(db),
});

export async function readHotel(services: FixNeeds, id: number): Promise<Hotel> {
  const { db, cache, clock, calendar } = services;
  const now = clock.now();
  const [{ model, records }, held, quests, open, minutesOf] = await Promise.all([
    cache.get('model and newest records', readGroup),
    db.selectFrom('readings').selectAll().where('property_id', '=', id).execute(),
    readQuestsHeldBy(db, calendar, id),
    readOpenFindings(services, id),
    readMinutes(db),
  ]);

  const readings: Readings = {};
  for (const { source, reading } of held) readings[source] = reading;
  const hotels = [{ hotelId: id, isVisible: true, readings, questBonuses: 0 }];
  await addLiveReadings(db, { model, hotels, at: now, day: calendar.dayOf(now) });
  return { id, now, model, readings, quests, open, minutesOf, ranking: rankingOf(records, id) };
}

export const staleAmong = ({ readings, now }: Hotel, sources: readonly SourceId[]): StaleSource[] =>
  sources.flatMap((source) => {
    const reading = readings[source];
    return reading && isStale(reading, now) ? [{ source, arrived_at: reading.arrivedAt }] : [];
  });
