// What counts as an event. There is no I/O here.
import type { AlertFigures, AlertKind } from '#contract/calls/alerts.ts';
import { SOURCE_IDS, type SourceId } from '#contract/catalogue/index.ts';
import { HOUR_MS, MINUTE_MS, type Day } from '#server/platform/time/calendar.ts';
import { isStale } from '#server/scoring/coverage.ts';
import { NO_CAP } from '#server/scoring/curves.ts';

/** After downtime every source is stale until its first sync has ended. */
const GRACE_MS = 15 * MINUTE_MS;

/** The hotels of a failed vendor go stale one after another. An alert waits at most this long for the rest. */
const GATHER_MS = 6 * HOUR_MS;

/** A hotel as its newest record has it. */
export interface Sighting {
  hotelId: number;
  day: Day;
  overall: number;
  cap: number;
  /** Each source's last arrival, in ISO 8601. */
  arrivals: Partial<Record<SourceId, string>>;
}

export interface WatchedScore {
  property_id: number;
  day: Day;
  overall: number;
  peak: number;
  cap: number;
  source_count: number;
}

export interface WatchedSilence {
  property_id: number;
  source: SourceId;
  noticed_at: Date;
  is_told: boolean;
}

export interface Event {
  kind: AlertKind;
  source: SourceId | null;
  hotels: { hotelId: number; figures: AlertFigures }[];
}

function judgeScore(hotel: Sighting, last: WatchedScore | undefined, dropPoints: number) {
  const { hotelId, day, overall, cap } = hotel;
  const sourceCount = Object.keys(hotel.arrivals).length;
  // A further source measures more of the hotel, which has not got worse for it.
  const isComparable = last !== undefined && sourceCount <= last.source_count;
  const before = isComparable ? (last.day === day ? last.peak : last.overall) : overall;

  let event: { kind: AlertKind; figures: AlertFigures } | undefined;
  if (cap < (last?.cap ?? NO_CAP)) event = { kind: 'cap', figures: { score: overall, cap } };
  else if (before - overall > dropPoints) event = { kind: 'drop', figures: { score: overall, before } };

  const peak = event ? overall : Math.max(before, overall);
  return {
    hotelId,
    event,
    watched: { property_id: hotelId, day, overall, peak, cap, source_count: sourceCount },
  };
}

/** The caps and the drops since the last look, each kind as one event, and what to remember for the next. */
export function judgeScores(hotels: Sighting[], watched: WatchedScore[], dropPoints: number) {
  const lastOf = new Map(watched.map((last) => [last.property_id, last]));
  const judged = hotels.map((hotel) => judgeScore(hotel, lastOf.get(hotel.hotelId), dropPoints));
  const events = (['cap', 'drop'] as const).map((kind): Event => ({
    kind,
    source: null,
    hotels: judged.flatMap(({ hotelId, event }) =>
      event?.kind === kind ? [{ hotelId, figures: event.figures }] : [],
    ),
  }));
  return {
    events: events.filter((event) => event.hotels.length > 0),
    watched: judged.map((one) => one.watched),
  };
}

function judgeSource(source: SourceId, hotels: Sighting[], known: WatchedSilence[], now: Date) {
  const staleAt = (time: Date) =>
    hotels.filter(({ arrivals: { [source]: arrival } }) => arrival !== undefined && isStale(arrival, time));
  const knownOf = new Map(known.map((silence) => [silence.property_id, silence]));
  const stale = staleAt(now);
  const watched = stale.map(
    ({ hotelId }) =>
      knownOf.get(hotelId) ?? { property_id: hotelId, source, noticed_at: now, is_told: false },
  );

  const waits = watched.flatMap(({ is_told, noticed_at }) =>
    is_told ? [] : now.getTime() - noticed_at.getTime(),
  );
  const longestWait = Math.max(0, ...waits);
  const isMoreComing = staleAt(new Date(now.getTime() + GATHER_MS)).length > stale.length;
  if (longestWait < (isMoreComing ? GATHER_MS : GRACE_MS)) return { events: [], watched };

  const untold = stale.filter(({ hotelId }) => !knownOf.get(hotelId)?.is_told);
  const event: Event = {
    kind: 'stale',
    source,
    hotels: untold.map(({ hotelId, overall }) => ({ hotelId, figures: { score: overall } })),
  };
  return { events: [event], watched: watched.map((silence) => ({ ...silence, is_told: true })) };
}

/** At most one event for each source. A silence is forgotten when it ends, so the next one is told again. */
export function judgeSilences(hotels: Sighting[], watched: WatchedSilence[], now: Date) {
  const judged = SOURCE_IDS.map((source) => {
    const known = watched.filter((silence) => silence.source === source);
    return judgeSource(source, hotels, known, now);
  });
  return { events: judged.flatMap((one) => one.events), watched: judged.flatMap((one) => one.watched) };
}
