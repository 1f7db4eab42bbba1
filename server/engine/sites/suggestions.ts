import type { LinkSuggestion } from '#contract/calls/sites.ts';
import type { BuiltInSource } from '#contract/catalogue/index.ts';
import type { Database } from '#server/platform/database/database.ts';
import { hotelMatcher } from './name-match.ts';
import { readSites } from './queries.ts';

export async function suggestLinks(db: Database, now: Date, type?: BuiltInSource): Promise<LinkSuggestion[]> {
  const { sites } = await readSites(db, now, { type, unlinked: true });
  const hotels = db.selectFrom('properties').select(['name', 'code']).where('status', '<>', 'sold');
  const match = hotelMatcher(await hotels.execute());
  return sites.flatMap(({ pid, name, is_guest }) => {
    const found = match(name);
    return found ? [{ pid, name, link_to: found.hotel.name, is_guest: is_guest || found.isGuest }] : [];
  });
}
