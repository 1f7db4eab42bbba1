import type { Day } from '#server/platform/time/calendar.ts';
import { NO_CAP, sum } from '#server/scoring/curves.ts';
import { measureEach, rateMeasure, windowOf, type LevelContext } from '#server/scoring/measures.ts';
import type { Levels, Measure } from '#server/scoring/types.ts';

const HALF_LEVEL_IDS_PER_DAY = 2;

/** Emergency counts as alert. */
export const SCORED_LEVELS = ['alert', 'critical', 'error', 'warning'] as const;
export type ScoredLevel = (typeof SCORED_LEVELS)[number];

/** A day on which a firewall was heard from at any level, with its number of distinct log ids per scored level. */
export interface FirewallDay extends Record<ScoredLevel, number> {
  siteId: number;
  day: Day;
}

export interface FortinetFacts {
  /** At most one per firewall and day. */
  firewallDays: FirewallDay[];
}

export const measureOf = (idDays: number, daysHeard: number) =>
  rateMeasure(idDays, daysHeard, HALF_LEVEL_IDS_PER_DAY);

export function levelsOf({ firewallDays }: FortinetFacts, context: LevelContext): Levels {
  const { first, last } = windowOf(context);
  const heard = firewallDays.filter(({ day }) => day >= first && day <= last);

  function measure(level: ScoredLevel): Measure {
    const logged = heard.filter((firewallDay) => firewallDay[level] > 0);
    const lastDay = logged
      .map(({ day }) => day)
      .toSorted()
      .at(-1);
    const idDays = sum(logged.map((firewallDay) => firewallDay[level]));
    return { ...measureOf(idDays, heard.length), ...(lastDay && { lastDay }) };
  }

  return {
    measures: measureEach(SCORED_LEVELS, measure),
    cap: NO_CAP,
    figures: { firewalls: new Set(heard.map(({ siteId }) => siteId)).size },
  };
}
