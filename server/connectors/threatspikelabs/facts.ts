import type { HotelScope } from '#server/engine/connector.ts';
import { siteWindows } from '#server/engine/sites/site-windows.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import type { ThreatSpikeFacts } from './levels.ts';

/** By hotel id: the incidents of its sites within its window. */
export async function readFacts(db: Database, hotels: HotelScope[], calendar: Calendar) {
  const facts = new Map<number, ThreatSpikeFacts>(hotels.map(({ hotelId }) => [hotelId, { incidents: [] }]));
  const rows = await db
    .selectFrom('incidents')
    .innerJoin(siteWindows(hotels, calendar), 'windows.site_id', 'incidents.site_id')
    .select(['hotel_id', 'id', 'type', 'occurred_at as occurredAt', 'is_false_positive as isFalsePositive'])
    .whereRef('occurred_at', '>=', 'starts_at')
    .whereRef('occurred_at', '<=', 'ends_at')
    .orderBy('id')
    .execute();

  const ruledOut = new Map(hotels.map(({ hotelId, falsePositives }) => [hotelId, falsePositives]));
  for (const { hotel_id, ...incident } of rows) {
    const id = String(incident.id);
    if (!ruledOut.get(hotel_id)?.has(id)) facts.get(hotel_id)?.incidents.push({ ...incident, id });
  }
  return facts;
}
