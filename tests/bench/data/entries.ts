// What people would have entered.
import { sql } from 'kysely';
import { DEMO_HOTELS } from '#server/host/demo/hotels.ts';
import { pictureOf } from '#server/host/demo/picture.ts';
import { addManualGroups } from '#server/host/demo/sources/manual-entries.ts';
import { longId } from '#server/host/simulators/sentinelone/world.ts';
import type { Database } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { Services } from '#server/platform/services.ts';
import { codeOf, hotelsOf, nameOf, statusOf, tagsOf, type Group } from '../groups.ts';

const QUESTS = 20;
const AUDIT_ENTRIES_PER_HOTEL = 100;

/** Each with a picture, and with one site at every vendor. */
export async function addHotels(db: Database, group: Group) {
  const now = new Date();
  const hotels = hotelsOf(group);
  const common = { color: '#1c7ed6', thumbnail_version: 'bench', created_at: now, updated_at: now };
  await insertMany(
    db,
    'properties',
    hotels.map((id) => ({
      id,
      code: codeOf(id),
      name: nameOf(id),
      address: `${id} Example Street`,
      tags: tagsOf(id),
      status: statusOf(id),
      ...common,
    })),
  );
  await sql`insert into thumbnails select id, 'image/png', ${pictureOf(DEMO_HOTELS[0])} from properties`.execute(
    db,
  );

  for (const source of ['sentinelOne', 'fortinet', 'dnsFilter', 'threatSpikeLabs'] as const) {
    const idOf = source === 'threatSpikeLabs' ? (hotel: number) => nameOf(hotel).toLowerCase() : longId;
    await insertMany(
      db,
      'sites',
      hotels.map((id) => ({ source, external_id: idOf(id), name: nameOf(id), property_id: id })),
    );
  }
}

/** Two for each hotel. */
export async function addUsers(db: Database) {
  await sql`
    insert into users (uid, firstname, lastname, email, role, is_active, has_all_hotels, language, created_at)
    select code || job, job, code, lower(job || '.' || code || '@example.com'), 'manager', true, false, 'en', now()
    from properties, unnest(array['Manager', 'Deputy']) job`.execute(db);
  await sql`
    insert into user_hotels select users.id, properties.id from users join properties on code = lastname
  `.execute(db);
}

export const addAuditEntries = (db: Database, { historyDays }: Group) =>
  sql`
    insert into audit_entries (at, actor, via, ip, kind, action, subject, searched)
    select now() - random() * make_interval(days => ${sql.lit(historyDays)}) as at, email, 'session', '192.0.2.1',
      'export', 'report-downloaded', lastname,
      fold(concat_ws(' ', email, '192.0.2.1 report-downloaded Report downloaded Rapport téléchargé', lastname))
    from users, generate_series(1, ${sql.lit(AUDIT_ENTRIES_PER_HOTEL / 2)}) order by at`.execute(db);

/** All are for every hotel. Half have a criterion, and about a third are done. */
export async function addQuests(db: Database) {
  await sql`
    insert into quests (title, description, api, category, value, score, has_all_hotels, created_at, updated_at)
    select 'Quest ' || nth, 'What to do, in a sentence or two of plain words.', api, category, value, 1, true,
      now() - nth * interval '20 days', now() - nth * interval '20 days'
    from generate_series(1, ${sql.lit(QUESTS)}) nth join (
      values (0, '', '', ''), (1, 'sentinel-one', 'disk-encryption', 'disk-not-encrypted'),
        (2, '', '', ''), (3, 'dns-filter', 'threats', 'botnet')
    ) criteria (turn, api, category, value) on turn = nth % 4`.execute(db);
  await sql`
    insert into quest_completions (quest_id, property_id, first_done_on, done_on)
    select quests.id, properties.id, quests.created_at::date + 10, quests.created_at::date + 10
    from quests, properties where (quests.id + properties.id) % 3 = 0`.execute(db);
}

export const addManualEntries = ({ scores }: Services) =>
  scores.change(async (change) => {
    await addManualGroups(change);
    await sql`
      insert into manual_toggles (property_id, group_id, is_on, set_at)
      select properties.id, manual_groups.id, (properties.id + manual_groups.id) % 3 > 0, now()
      from properties, manual_groups`.execute(change.trx);
  });
