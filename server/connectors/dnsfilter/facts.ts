import { sql } from 'kysely';
import type { HotelScope } from '#server/engine/assessor.ts';
import type { FindingKeys } from '#server/engine/inspection.ts';
import { siteWindows } from '#server/engine/sites/site-windows.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { THREAT_CATEGORIES, type DnsFilterFacts, type TrafficCount, type TrafficDay } from './levels.ts';

export const DISPUTABLE_COUNTS = ['blocked', 'policy', ...THREAT_CATEGORIES] as const;

export const trafficKey = ({ siteId, day }: TrafficDay, count: TrafficCount) => `${siteId}:${day}:${count}`;

/** The requests were still made, so they stay in the total. */
function withoutFalsePositives(traffic: TrafficDay, keys: FindingKeys): TrafficDay {
  const ruledOut = DISPUTABLE_COUNTS.filter((count) => keys.has(trafficKey(traffic, count)));
  return { ...traffic, ...Object.fromEntries(ruledOut.map((count) => [count, 0])) };
}

/** By hotel id: the traffic of its sites, from the start of its window on. */
export async function readFacts(db: Database, hotels: HotelScope[], calendar: Calendar) {
  const facts = new Map<number, DnsFilterFacts>(
    hotels.map(({ hotelId }) => [hotelId, { traffic: [], firstTrafficDay: null }]),
  );
  const windows = siteWindows(hotels, calendar);

  const traffic = await db
    .selectFrom('dns_traffic')
    .innerJoin(windows, 'windows.site_id', 'dns_traffic.site_id')
    .selectAll('dns_traffic')
    .select('hotel_id')
    .whereRef('day', '>=', 'first_day')
    .execute();
  for (const { hotel_id, site_id, ...counts } of traffic) {
    facts.get(hotel_id)?.traffic.push({ siteId: site_id, ...counts });
  }
  for (const { hotelId, falsePositives } of hotels) {
    const ofHotel = facts.get(hotelId);
    if (!ofHotel || falsePositives.size === 0) continue;
    ofHotel.traffic = ofHotel.traffic.map((day) => withoutFalsePositives(day, falsePositives));
  }

  // Queried per site, so that the primary key answers it without scanning years of rows.
  const firstDayOfSite = sql`(select min(day) from dns_traffic where site_id = windows.site_id and requests > 0)`;
  const firstDays = await db
    .selectFrom(windows)
    .select(['hotel_id', sql<Day | null>`min(${firstDayOfSite})`.as('day')])
    .groupBy('hotel_id')
    .execute();
  for (const { hotel_id, day } of firstDays) {
    const ofHotel = facts.get(hotel_id);
    if (ofHotel) ofHotel.firstTrafficDay = day;
  }
  return facts;
}
