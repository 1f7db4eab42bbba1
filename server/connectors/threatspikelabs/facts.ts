import { sql } from 'kysely';
import type { HotelScope } from '#server/engine/assessor.ts';
import { siteWindows } from '#server/engine/sites/site-windows.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { WINDOW_DAYS } from '#server/scoring/curves.ts';
import type { IncidentFact, ThreatSpikeFacts } from './levels.ts';
import { SOURCE } from './sites.ts';

interface StoredIncident extends IncidentFact {
  siteId: number;
  data: string;
}

/** The facts, plus what is needed to name a finding and to tell how it ended. */
export interface StoredFacts extends ThreatSpikeFacts {
  incidents: StoredIncident[];
  /** Those with an open spell that are no longer in the hotel's window, or at its sites, but still exist. */
  others: Pick<StoredIncident, 'id' | 'siteId'>[];
}

async function addOthers(db: Database, hotels: HotelScope[], facts: Map<number, StoredFacts>) {
  const hotelOf = new Map<number, number>();
  for (const { hotelId, openSpells } of hotels) {
    const present = new Set(facts.get(hotelId)?.incidents.map(({ id }) => id));
    for (const { key } of openSpells) if (!present.has(key)) hotelOf.set(Number(key), hotelId);
  }
  if (hotelOf.size === 0) return;

  const rows = await db
    .selectFrom('incidents')
    .select(['id', 'site_id'])
    .where(isAnyOf('id', [...hotelOf.keys()]))
    .execute();
  for (const { id, site_id } of rows)
    facts.get(hotelOf.get(id) ?? 0)?.others.push({ id: String(id), siteId: site_id });
}

/** By hotel id: the incidents of its sites within its window. */
export async function readFacts(db: Database, hotels: HotelScope[], calendar: Calendar) {
  const facts = new Map<number, StoredFacts>(
    hotels.map(({ hotelId }) => [hotelId, { incidents: [], others: [] }]),
  );
  const rows = await db
    .selectFrom('incidents')
    .innerJoin(siteWindows(hotels, calendar), 'windows.site_id', 'incidents.site_id')
    .select(['hotel_id', 'id', 'type', 'occurred_at as occurredAt', 'is_false_positive as isFalsePositive'])
    .select(['incidents.site_id as siteId', 'data'])
    .whereRef('occurred_at', '>=', 'starts_at')
    .whereRef('occurred_at', '<=', 'ends_at')
    .orderBy('id')
    .execute();

  const ruledOut = new Map(hotels.map(({ hotelId, falsePositives }) => [hotelId, falsePositives]));
  for (const { hotel_id, ...incident } of rows) {
    const id = String(incident.id);
    if (!ruledOut.get(hotel_id)?.has(id)) facts.get(hotel_id)?.incidents.push({ ...incident, id });
  }
  await addOthers(db, hotels, facts);
  return facts;
}

/** By hotel id: about how many incidents are within its window. */
export async function countFacts(db: Database, hotelIds: number[]) {
  const { rows } = await sql<{ property_id: number; facts: number }>`
    select property_id, sum((
      select count(*) from incidents
      where site_id = sites.id and occurred_at > arrived_at - make_interval(days => ${sql.lit(WINDOW_DAYS)})
    ))::integer as facts
    from sites where source = ${SOURCE} and ${isAnyOf('property_id', hotelIds)} group by property_id`.execute(
    db,
  );
  return new Map(rows.map(({ property_id, facts }) => [property_id, facts]));
}
