// How a feature reads a source without knowing its kind.
import { isArriving, type ArrivingSource, type SourceId } from '#contract/catalogue/index.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import type { Assessor } from '#server/engine/assessor.ts';
import type { Connector } from '#server/engine/connector.ts';
import { unrecordedCriteria } from '#server/engine/findings/harmless.ts';
import { factsOf } from '#server/engine/findings/rows.ts';
import type { LevelsAfter, SpellFacts } from '#server/engine/inspection.ts';
import { scopesOf } from '#server/engine/records/readings.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Needs } from '#server/engine/services.ts';
import { vendorAssessor } from '#server/engine/vendor-assessor.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { readLevelsAfter as manualLevelsAfter } from './manual-entries/findings.ts';
import { addManualReadings } from './manual-entries/readings.ts';
import { ownAssessor } from './own-sources/assessor.ts';

type Moment = Pick<ScoringDay, 'model' | 'hotels' | 'at' | 'day'>;

/** A source that is read on demand, unlike the others, whose readings are stored at each arrival. */
interface LiveSource {
  addReadings(db: Database, moment: Moment): Promise<void>;
  readLevelsAfter(db: Database, hotelId: number, model: ScoringModel, today: Day): Promise<LevelsAfter>;
}

const LIVE_SOURCES: Record<Exclude<SourceId, ArrivingSource>, LiveSource> = {
  manualEntries: { addReadings: addManualReadings, readLevelsAfter: manualLevelsAfter },
};

function assessorOf(connectors: Connector[], source: ArrivingSource): Assessor {
  if (isOwn(source)) return ownAssessor(source);
  const connector = connectors.find(({ calls }) => calls.source === source);
  if (!connector) throw new Error(`${source} has no connector`);
  return vendorAssessor(connector);
}

/** Adds the live sources' readings to the hotels' stored ones. */
export async function addLiveReadings(db: Database, moment: Moment): Promise<void> {
  for (const source of Object.values(LIVE_SOURCES)) await source.addReadings(db, moment);
}

/** What fixes would do to a source's levels at one hotel. Undefined if none would move them. */
export async function readLevelsAfter(
  { db, calendar, connectors }: Needs<'db' | 'calendar' | 'connectors'>,
  source: SourceId,
  hotel: { id: number; model: ScoringModel; now: Date },
): Promise<LevelsAfter | undefined> {
  if (!isArriving(source))
    return LIVE_SOURCES[source].readLevelsAfter(db, hotel.id, hotel.model, calendar.dayOf(hotel.now));

  const assessor = assessorOf(connectors, source);
  if (!assessor.readLevelsAfter) return undefined;
  const [scope] = await scopesOf(db, assessor, [hotel.id]);
  return scope && assessor.readLevelsAfter(db, scope, calendar);
}

/**
 * The harmless findings that the ledger leaves out, straight from a hotel's facts. They cost no points, yet they
 * can be looked at and disputed, since a quest may be about them.
 */
export async function readUnrecorded(
  { db, calendar, connectors }: Needs<'db' | 'calendar' | 'connectors'>,
  source: SourceId,
  hotel: { id: number; model: ScoringModel },
): Promise<SpellFacts[]> {
  const unrecorded = unrecordedCriteria(source, hotel.model);
  if (!isArriving(source) || unrecorded.length === 0) return [];

  const assessor = assessorOf(connectors, source);
  const assessed = await assessor.assess(db, await scopesOf(db, assessor, [hotel.id]), calendar);
  return (assessed.get(hotel.id)?.findings ?? [])
    .filter(({ criteria }) => unrecorded.includes(criteria[0]))
    .map((finding) => factsOf(finding, { source, calendar }));
}
