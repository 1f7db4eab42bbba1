import type { HotelScope } from '#server/engine/assessor.ts';
import { fadeDay, hasFaded, type Assessment, type SourceFinding } from '#server/engine/inspection.ts';
import { addDays, daysFrom, HOUR_MS, type Calendar, type Day } from '#server/platform/time/calendar.ts';
import { windowOf } from '#server/scoring/measures.ts';
import { DISPUTABLE_COUNTS, trafficKey } from './facts.ts';
import { levelsOf, type DnsFilterFacts, type TrafficDay } from './levels.ts';

const BOTNET_URGENT_MS = 48 * HOUR_MS;

/** A device is probably still infected, so this is work to do rather than a past event, though it gains no points. */
const RECENT_BOTNET = { severity: 'urgent', effect: 'contained' } as const;

/** The vendor reports totals, so the finest finding is one site's requests of one kind on one day. */
const requestFindings = (traffic: TrafficDay, subject: string, urgentFrom: Day) =>
  DISPUTABLE_COUNTS.filter((count) => traffic[count] > 0).map((count): SourceFinding => ({
    key: trafficKey(traffic, count),
    siteId: traffic.siteId,
    criteria: [count],
    subject,
    count: traffic[count],
    since: traffic.day,
    fadesOn: fadeDay(traffic.day),
    ...(count === 'botnet' && traffic.day >= urgentFrom && RECENT_BOTNET),
  }));

/** The finished days on which none of the hotel's sites sent a request through the filter. */
function silentDays({ traffic, firstTrafficDay }: DnsFilterFacts, first: Day, last: Day): Day[] {
  if (firstTrafficDay === null) return [];
  const busy = new Set(traffic.filter(({ requests }) => requests > 0).map(({ day }) => day));
  return daysFrom(first, addDays(last, -1)).filter((day) => day >= firstTrafficDay && !busy.has(day));
}

export function assess(facts: DnsFilterFacts, hotel: HotelScope, calendar: Calendar): Assessment {
  const names = new Map(hotel.sites.map(({ id, name }) => [id, name]));
  const allNames = [...names.values()].join(', ');
  const { first, last } = windowOf({ asOf: hotel.asOf, calendar });
  // Only the day of a request is known, so a day is urgent while any of it is that recent.
  const urgentFrom = calendar.dayOf(new Date(hotel.asOf.getTime() - BOTNET_URGENT_MS));

  const requests = facts.traffic
    .filter(({ day }) => day <= last)
    .flatMap((traffic) => requestFindings(traffic, names.get(traffic.siteId) ?? '', urgentFrom));
  const silences = silentDays(facts, first, last).map((day): SourceFinding => ({
    key: `silent:${day}`,
    criteria: ['requests'],
    subject: allNames,
    since: day,
    fadesOn: fadeDay(day),
    isCertain: true,
  }));
  return {
    levels: levelsOf(facts, { ...hotel, calendar }),
    findings: [...requests, ...silences],
    closureOf(spell) {
      if (hasFaded(spell, last)) return 'faded';
      // A silence belongs to all the hotel's sites together. Anything else was taken back by later figures.
      return spell.site_id === null && spell.subject !== allNames ? 'unlinked' : 'false_positive';
    },
  };
}
