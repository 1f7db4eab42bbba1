import type { Connector } from '#server/engine/connector.ts';
import { fadeDay, type SourceFinding } from '#server/engine/inspection.ts';
import { addDays, daysFrom, type Day } from '#server/platform/time/calendar.ts';
import { windowOf } from '#server/scoring/measures.ts';
import { DISPUTABLE_COUNTS, readFacts, trafficKey } from './facts.ts';
import type { DnsFilterFacts, TrafficDay } from './levels.ts';

/** The vendor reports totals, so the finest finding is one site's requests of one kind on one day. */
const requestFindings = (traffic: TrafficDay, subject: string) =>
  DISPUTABLE_COUNTS.filter((count) => traffic[count] > 0).map((count): SourceFinding => ({
    key: trafficKey(traffic, count),
    criteria: [count],
    subject,
    count: traffic[count],
    since: traffic.day,
    fadesOn: fadeDay(traffic.day),
  }));

/** The finished days on which none of the hotel's sites sent a request through the filter. */
function silentDays({ traffic, firstTrafficDay }: DnsFilterFacts, first: Day, last: Day): Day[] {
  if (firstTrafficDay === null) return [];
  const busy = new Set(traffic.filter(({ requests }) => requests > 0).map(({ day }) => day));
  return daysFrom(first, addDays(last, -1)).filter((day) => day >= firstTrafficDay && !busy.has(day));
}

export const inspect: Connector['inspect'] = async (db, hotel, calendar) => {
  const facts = (await readFacts(db, [hotel], calendar)).get(hotel.hotelId);
  if (!facts) return { findings: [] };

  const names = new Map(hotel.sites.map(({ id, name }) => [id, name]));
  const { first, last } = windowOf({ asOf: hotel.asOf, calendar });
  const requests = facts.traffic
    .filter(({ day }) => day <= last)
    .flatMap((traffic) => requestFindings(traffic, names.get(traffic.siteId) ?? ''));
  const silences = silentDays(facts, first, last).map((day): SourceFinding => ({
    key: `silent:${day}`,
    criteria: ['requests'],
    subject: [...names.values()].join(', '),
    since: day,
    fadesOn: fadeDay(day),
    isCertain: true,
  }));
  return { findings: [...requests, ...silences] };
};
