import { addDays, daysBetween, type Day } from '#server/platform/time/calendar.ts';
import { NO_CAP, sum } from '#server/scoring/curves.ts';
import {
  measureEach,
  rateMeasure,
  shareMeasure,
  windowOf,
  type LevelContext,
} from '#server/scoring/measures.ts';
import type { Levels, Measure } from '#server/scoring/types.ts';

const HALF_LEVEL_BLOCKED_SHARE = 1000 / 10_000;
const HALF_LEVEL_THREAT_SHARE = 5 / 10_000;

export const THREAT_CATEGORIES = [
  'phishing',
  'proxy',
  'botnet',
  'cryptomining',
  'malware',
  'domain',
  'translation',
] as const;
export type ThreatCategory = (typeof THREAT_CATEGORIES)[number];

/** `policy` is the blocked requests that were no threat. */
export type TrafficCount = 'requests' | 'blocked' | 'policy' | ThreatCategory;

/** One site's requests on one day. */
export interface TrafficDay extends Record<TrafficCount, number> {
  siteId: number;
  day: Day;
}

export interface DnsFilterFacts {
  traffic: TrafficDay[];
  /** The hotel's first day with any request, which may lie before the window. Null if it never had one. */
  firstTrafficDay: Day | null;
}

/** The share of the finished days from `since` on that had any request. */
function daysWithTraffic(traffic: TrafficDay[], since: Day, today: Day): Measure {
  const finishedDays = daysBetween(since, today);
  if (finishedDays <= 0) return { level: 1, count: 0, of: 0 };
  const busy = traffic.filter(({ day, requests }) => requests > 0 && day < today);
  return shareMeasure(new Set(busy.map(({ day }) => day)).size, finishedDays);
}

/** Days in a row with a request, up to `today`, which may not have had its first yet. */
function trafficStreak(traffic: TrafficDay[], today: Day): number {
  const busy = new Set(traffic.filter(({ requests }) => requests > 0).map(({ day }) => day));
  const newest = busy.has(today) ? today : addDays(today, -1);
  let streak = 0;
  while (busy.has(addDays(newest, -streak))) streak += 1;
  return streak;
}

export function levelsOf(facts: DnsFilterFacts, context: LevelContext): Levels {
  const { first, last } = windowOf(context);
  const traffic = facts.traffic.filter(({ day }) => day >= first && day <= last);
  const total = (count: TrafficCount) => sum(traffic.map((trafficDay) => trafficDay[count]));
  const requests = total('requests');
  const firstTrafficDay = facts.firstTrafficDay ?? last;

  const rate = (count: TrafficCount, half: number): Measure => {
    const days = traffic.filter((trafficDay) => trafficDay[count] > 0).map(({ day }) => day);
    return { ...rateMeasure(total(count), requests, half), lastDay: days.toSorted().at(-1) };
  };

  return {
    measures: {
      requests: daysWithTraffic(traffic, firstTrafficDay > first ? firstTrafficDay : first, last),
      blocked: rate('blocked', HALF_LEVEL_BLOCKED_SHARE),
      policy: rate('policy', HALF_LEVEL_BLOCKED_SHARE),
      ...measureEach(THREAT_CATEGORIES, (category) => rate(category, HALF_LEVEL_THREAT_SHARE)),
    },
    cap: NO_CAP,
    figures: {
      requests,
      blocked: total('blocked'),
      phishing: total('phishing'),
      policy: total('policy'),
      traffic_streak: trafficStreak(traffic, last),
    },
  };
}
