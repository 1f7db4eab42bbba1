import { sql, type InferResult } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import { AUDIT_ORIGINS, type AuditEntry, type listAuditEntries } from '#contract/calls/audit.ts';
import { can } from '#contract/roles.ts';
import { tagKey } from '#contract/tags.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { covers, type HotelRights } from '#server/api/access/hotel-rights.ts';
import { coversTags } from '#server/api/access/tag-rights.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database } from '#server/platform/database/database.ts';
import { sortKey, matches, page } from '#server/platform/database/paging.ts';
import { byLabel } from '#server/platform/database/label-search.ts';

export type Reader = Pick<Caller, 'role' | 'hotels' | 'tagRights'>;

/** The entries `about` some hotels. Show each through `toEntry`. */
export function selectEntries(db: Database, { role }: Reader, about: HotelRights) {
  let query = db
    .selectFrom('audit_entries')
    .select(['id as pid', 'at', 'actor', 'actor_id as actor_pid', 'via', 'ip', 'property_ids'])
    .select(['kind', 'action', 'subject', 'before', 'after', 'tag_keys']);
  if (about !== 'all') query = query.where(sql<boolean>`property_ids && ${about}`);
  // Entries about no hotel tell of the group's settings.
  if (!can(role, 'settings.read')) query = query.where(sql<boolean>`property_ids <> '{}'`);
  return query;
}

type Row = InferResult<ReturnType<typeof selectEntries>>[number];

/** One that also concerns hotels beyond the reader's has only who did what kind of thing, and when. */
export function toEntry(
  { hotels, tagRights }: Reader,
  { at, property_ids, tag_keys, ...row }: Row,
): AuditEntry {
  const own = property_ids.filter((id) => covers(hotels, [id]));
  const hasOthers = own.length < property_ids.length || !coversTags(tagRights, tag_keys);
  return {
    ...row,
    ...(hasOthers && { subject: '', ip: null, before: null, after: null }),
    at: at.toISOString(),
    property_pids: own,
    has_other_hotels: hasOthers,
  };
}

export async function readEntries(
  { db, calendar }: Needs<'db' | 'calendar'>,
  reader: Reader,
  about: HotelRights,
  { kind, from, to, propertyPid, ...paging }: QueryOf<typeof listAuditEntries>,
) {
  const { hotels, tagRights } = reader;
  let query = selectEntries(db, reader, about);
  if (kind) query = query.where('kind', '=', kind);
  if (from) query = query.where('at', '>=', calendar.startOf(from));
  if (to) query = query.where('at', '<=', calendar.endOf(to));
  if (propertyPid) query = query.where(sql<boolean>`property_ids @> ${[propertyPid]}`);

  function search(text: string) {
    const anywhere = sql<boolean>`strpos(searched, fold(${text})) > 0`;
    if (hotels === 'all') return anywhere;
    const inOutline = matches(['actor', 'action'], text);
    const holdsTags = tagRights === 'all' ? sql`true` : sql`tag_keys <@ ${tagRights.map(tagKey)}`;
    return sql<boolean>`case when property_ids <@ ${hotels} and ${holdsTags} then ${anywhere} else ${inOutline} end`;
  }

  const { rows, total } = await page(query, paging, {
    search,
    searchAlso: [byLabel('via', AUDIT_ORIGINS, (t, via) => t(`audit.via.${via}`))],
    sorts: {
      at: 'at',
      actor: sortKey('actor'),
      action: sortKey('action'),
      subject: sortKey('subject'),
      name: sortKey('subject'),
    },
    defaultSort: '-at',
    tieBreak: ['id'],
  });
  return { entries: rows.map((row) => toEntry(reader, row)), total };
}
