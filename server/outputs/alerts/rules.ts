// The rules that decide when an alert is raised. There is no I/O here.
import type { AlertFigures, AlertKind } from '#contract/calls/alerts.ts';
import { inSourceOrder, sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import type { Arrivals } from '#server/engine/coverage/arrivals.ts';
import { HOUR_MS, MINUTE_MS, type Day } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { NOISE } from '#server/scoring/standing.ts';

/** After downtime every source is stale until its first sync has ended. */
const GRACE_MS = 15 * MINUTE_MS;

/** A failed vendor's hotels go stale one by one. An alert waits at most this long to include them all. */
const COALESCE_MS = 6 * HOUR_MS;

/** A hotel's newest record. */
export interface HotelState {
  hotelId: number;
  /** A hotel that is closed for the season neither drops nor goes stale. */
  isOpen: boolean;
  day: Day;
  overall: number;
  cap: number;
  arrivals: Arrivals;
  /** Those that the score rests on, with manual entries, which have no arrival. */
  sourceCount: number;
  /** Of the weights. */
  version: number;
  /** What edits of weights have added since its baseline: points to each of its two scores, and sources. */
  edits: { overall: number; peak: number; sources: number };
}

/** A hotel's score at the last detection, which the next one compares with. */
export interface ScoreBaseline {
  property_id: number;
  day: Day;
  overall: number;
  peak: number;
  cap: number;
  source_count: number;
  /** The versions of the weights that `overall` and `peak` came from. */
  version: number;
  peak_version: number;
}

/** A source that is stale at one hotel. */
export interface StaleSource {
  property_id: number;
  source: SourceId;
  noticed_at: Date;
  /** Whether its alert has been raised. */
  is_told: boolean;
}

/** A spell that has become urgent since the last detection. */
export interface NewlyUrgent {
  id: number;
  hotelId: number;
  cap: number | null;
}

export interface NewAlert {
  kind: AlertKind | 'urgent';
  source: SourceId | null;
  hotels: {
    hotelId: number;
    figures: Partial<AlertFigures>;
    findingIds?: number[];
    beforeVersion?: number;
  }[];
}

/** A score that the hotel really had, and what edits of weights have added since. */
interface Mark {
  score: number;
  version: number;
  edits: number;
}

/** What a fall is measured from: today's peak, or the last score of an earlier day. */
function markOf({ day, sourceCount, edits }: HotelState, last?: ScoreBaseline): Mark | undefined {
  // A fall that comes with a new source is not a drop: more is measured, but nothing got worse.
  if (!last || sourceCount > last.source_count + edits.sources) return undefined;
  return last.day === day
    ? { score: last.peak, version: last.peak_version, edits: edits.peak }
    : { score: last.overall, version: last.version, edits: edits.overall };
}

function compareScore(hotel: HotelState, last: ScoreBaseline | undefined, dropPoints: number) {
  const { hotelId, day, overall, cap, sourceCount, version } = hotel;
  const present = { score: overall, version, edits: 0 };
  const before = markOf(hotel, last) ?? present;
  const ownFall = before.score + before.edits - overall;

  let alert: { kind: AlertKind; figures: AlertFigures; beforeVersion?: number } | undefined;
  if (cap < (last?.cap ?? NO_CAP)) alert = { kind: 'cap', figures: { score: overall, cap } };
  else if (hotel.isOpen && ownFall > dropPoints) {
    const edited = Math.abs(before.edits) >= NOISE && { weight_points: before.edits };
    const figures = { score: overall, before: before.score, ...edited };
    alert = { kind: 'drop', figures, beforeVersion: before.version };
  }

  const peak = alert || !hotel.isOpen || ownFall < NOISE ? present : before;
  const scores = { overall, version, peak: peak.score, peak_version: peak.version };
  return {
    hotelId,
    alert,
    baseline: { property_id: hotelId, day, ...scores, cap, source_count: sourceCount },
  };
}

/** Returns at most one alert for new caps and one for drops, and the next baselines. */
export function detectScoreAlerts(hotels: HotelState[], baselines: ScoreBaseline[], dropPoints: number) {
  const baselineOf = new Map(baselines.map((baseline) => [baseline.property_id, baseline]));
  const results = hotels.map((hotel) => compareScore(hotel, baselineOf.get(hotel.hotelId), dropPoints));
  const alerts = (['cap', 'drop'] as const).map((kind): NewAlert => ({
    kind,
    source: null,
    hotels: results.flatMap(({ hotelId, alert }) =>
      alert?.kind === kind ? [{ hotelId, figures: alert.figures, beforeVersion: alert.beforeVersion }] : [],
    ),
  }));
  return {
    alerts: alerts.filter((alert) => alert.hotels.length > 0),
    baselines: results.map(({ baseline }) => baseline),
  };
}

function detectStaleSource(source: SourceId, hotels: HotelState[], known: StaleSource[], now: Date) {
  const staleAt = (time: Date) =>
    hotels.filter(({ arrivals: { [source]: arrival } }) => arrival !== undefined && isStale(arrival, time));
  const knownOf = new Map(known.map((row) => [row.property_id, row]));
  const staleHotels = staleAt(now);
  const stale = staleHotels.map(
    ({ hotelId }) =>
      knownOf.get(hotelId) ?? { property_id: hotelId, source, noticed_at: now, is_told: false },
  );

  const waits = stale.flatMap(({ is_told, noticed_at }) =>
    is_told ? [] : now.getTime() - noticed_at.getTime(),
  );
  const longestWait = Math.max(0, ...waits);
  const isMoreComing = staleAt(new Date(now.getTime() + COALESCE_MS)).length > staleHotels.length;
  if (longestWait < (isMoreComing ? COALESCE_MS : GRACE_MS)) return { alerts: [], stale };

  const unreported = staleHotels.filter(({ hotelId }) => !knownOf.get(hotelId)?.is_told);
  const alert: NewAlert = {
    kind: 'stale',
    source,
    hotels: unreported.map(({ hotelId, overall }) => ({ hotelId, figures: { score: overall } })),
  };
  return { alerts: [alert], stale: stale.map((row) => ({ ...row, is_told: true })) };
}

/** Returns at most one alert for each source, and what is stale now. A source that recovers can alert again. */
export function detectStaleAlerts(hotels: HotelState[], known: StaleSource[], now: Date) {
  const open = hotels.filter(({ isOpen }) => isOpen);
  const results = inSourceOrder(open.flatMap(({ arrivals }) => sourcesIn(arrivals))).map((source) => {
    const ofSource = known.filter((row) => row.source === source);
    return detectStaleSource(source, open, ofSource, now);
  });
  return { alerts: results.flatMap(({ alerts }) => alerts), stale: results.flatMap(({ stale }) => stale) };
}

/** Puts one alert for all these spells before the others, and marks the caps whose cause it names. */
export function withUrgentAlert(alerts: NewAlert[], spells: NewlyUrgent[]): NewAlert[] {
  if (spells.length === 0) return alerts;
  const spellsAt = new Map(spells.map(({ hotelId }): [number, NewlyUrgent[]] => [hotelId, []]));
  for (const spell of spells) spellsAt.get(spell.hotelId)?.push(spell);
  const urgent: NewAlert = {
    kind: 'urgent',
    source: null,
    hotels: [...spellsAt].map(([hotelId, found]) => ({
      hotelId,
      figures: {},
      findingIds: found.map(({ id }) => id),
    })),
  };

  const marked = (hotel: NewAlert['hotels'][number]) => {
    const { hotelId, figures } = hotel;
    const isNamed = spellsAt.get(hotelId)?.some(({ cap }) => cap === figures.cap);
    return isNamed ? { ...hotel, figures: { ...figures, has_urgent_alert: true } } : hotel;
  };
  return [urgent, ...alerts.map((alert) => ({ ...alert, hotels: alert.hotels.map(marked) }))];
}
