// How a feature reads a source without knowing its kind.
import { isVendor, type SourceId, type VendorId } from '#contract/catalogue/index.ts';
import type { Connector } from '#server/engine/connector.ts';
import { unrecordedCriteria } from '#server/engine/findings/harmless.ts';
import { factsOf } from '#server/engine/findings/rows.ts';
import type { LevelsAfter, SpellFacts } from '#server/engine/inspection.ts';
import { scopesOf } from '#server/engine/records/readings.ts';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { readLevelsAfter as manualLevelsAfter } from './manual-entries/findings.ts';
import { addManualReadings } from './manual-entries/readings.ts';

type Moment = Pick<ScoringDay, 'model' | 'hotels' | 'at' | 'day'>;

/** A source that is read on demand, unlike a vendor, whose readings are stored at each arrival. */
interface LiveSource {
  addReadings(db: Database, moment: Moment): Promise<void>;
  readLevelsAfter(db: Database, hotelId: number, model: ScoringModel, today: Day): Promise<LevelsAfter>;
}

const LIVE_SOURCES: Record<Exclude<SourceId, VendorId>, LiveSource> = {
  manualEntries: { addReadings: addManualReadings, readLevelsAfter: manualLevelsAfter },
};

function connectorOf(connectors: Connector[], source: VendorId): Connector {
  const connector = connectors.find(({ calls }) => calls.source === source);
  if (!connector) throw new Error(`${source} has no connector`);
  return connector;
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
  if (!isVendor(source))
    return LIVE_SOURCES[source].readLevelsAfter(db, hotel.id, hotel.model, calendar.dayOf(hotel.now));

  const connector = connectorOf(connectors, source);
  if (!connector.readLevelsAfter) return undefined;
  const [scope] = await scopesOf(db, source, [hotel.id]);
  return scope && connector.readLevelsAfter(db, scope, calendar);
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
  if (!isVendor(source) || unrecorded.length === 0) return [];

  const scopes = await scopesOf(db, source, [hotel.id]);
  const assessed = await connectorOf(connectors, source).assess(db, scopes, calendar);
  return (assessed.get(hotel.id)?.findings ?? [])
    .filter(({ criteria }) => unrecorded.includes(criteria[0]))
    .map((finding) => factsOf(finding, { source, calendar }));
}
