import { sql } from 'kysely';
import type { SiteEdit } from '#contract/calls/sites.ts';
import type { VendorId } from '#contract/catalogue/index.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** What is left out keeps its value. A null hotel unlinks the site. */
export interface Link {
  siteId: number;
  hotelId?: number | null;
  isGuest?: boolean;
}

async function hotelIdByName(db: Database, name: string): Promise<number> {
  const hotels = db.selectFrom('properties').select('id');
  const hotel = await hotels.where(sql`lower(name)`, '=', sql`lower(${name})`).executeTakeFirst();
  if (!hotel) throw new Refusal(400, 'unknown_hotel_name', { name });
  return hotel.id;
}

async function refuseSold(db: Database, hotelId: number) {
  const hotel = await db
    .selectFrom('properties')
    .select(['name', 'status'])
    .where('id', '=', hotelId)
    .executeTakeFirst();
  if (hotel?.status === 'sold') throw new Refusal(409, 'hotel_is_sold', { name: hotel.name });
}

/** Changes links, and recomputes the levels of each hotel that gains or loses a site. */
export async function changeLinks({ trx, reread }: ScoreChange, links: Link[]): Promise<void> {
  const touched = new Map<VendorId, Set<number>>();
  for (const link of links) {
    const site = await trx.selectFrom('sites').selectAll().where('id', '=', link.siteId).executeTakeFirst();
    if (!site) throw new Refusal(404, 'no_such_site');

    const { hotelId = site.property_id, isGuest = site.is_guest } = link;
    if (hotelId === site.property_id && isGuest === site.is_guest) continue;
    if (hotelId !== null && hotelId !== site.property_id) await refuseSold(trx, hotelId);
    await trx
      .updateTable('sites')
      .set({ property_id: hotelId, is_guest: isGuest })
      .where('id', '=', site.id)
      .execute();

    const hotelIds = touched.get(site.source) ?? new Set();
    for (const id of [site.property_id, hotelId]) if (id !== null) hotelIds.add(id);
    touched.set(site.source, hotelIds);
  }
  for (const [source, hotelIds] of touched) await reread(source, [...hotelIds]);
}

/** Changes links as the v1 protocol gives them: by the hotel's name. */
export async function editSites(change: ScoreChange, edits: SiteEdit[]): Promise<void> {
  const links: Link[] = [];
  for (const { pid, link_to: name, is_guest: isGuest } of edits) {
    const hotelId = name === undefined ? undefined : name ? await hotelIdByName(change.trx, name) : null;
    links.push({ siteId: pid, hotelId, isGuest });
  }
  await changeLinks(change, links);
}
