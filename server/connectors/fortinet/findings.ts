import { sql } from 'kysely';
import type { Connector, HotelScope } from '#server/engine/connector.ts';
import { fadeDay, type SourceFinding } from '#server/engine/inspection.ts';
import { siteWindows } from '#server/engine/sites/site-windows.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { windowOf } from '#server/scoring/measures.ts';

interface Kind {
  site_id: number;
  level: string;
  log_id: string;
}

/** A finding is one kind of message on one firewall, however often and on however many days it was logged. */
const findingKey = (kind: Kind) => `${kind.site_id}:${kind.level}:${kind.log_id}`;

/** Enough lines to find most messages, without reading all of a log storm. */
const LINES_SAMPLED = 2000;

/** The days on which a message was logged that an admin has found to be a false positive. */
export async function readFalsePositiveDays(db: Database, hotels: HotelScope[], calendar: Calendar) {
  const disputed = hotels.filter(({ falsePositives }) => falsePositives.size > 0);
  if (disputed.length === 0) return [];

  const rows = await db
    .selectFrom('fortinet_log_ids')
    .innerJoin(siteWindows(disputed, calendar), 'windows.site_id', 'fortinet_log_ids.site_id')
    .select(['hotel_id', 'windows.site_id', 'day', 'level', 'log_id'])
    .whereRef('day', '>=', 'first_day')
    .execute();
  const keysOf = new Map(disputed.map(({ hotelId, falsePositives }) => [hotelId, falsePositives]));
  return rows.filter((row) => keysOf.get(row.hotel_id)?.has(findingKey(row)));
}

/** Each kind's newest message, by finding key. It is looked for backwards from the end of the kind's last day. */
async function readMessages(db: Database, kinds: (Kind & { lastDay: Day })[], calendar: Calendar) {
  const sought = kinds.map((kind) => ({
    ...kind,
    key: findingKey(kind),
    ends_at: calendar.endOf(kind.lastDay),
  }));
  const { rows } = await sql<{ key: string; message: string }>`
    select key, message
    from jsonb_to_recordset(${json(sought)}) as kind(key text, site_id integer, log_id text, ends_at timestamptz),
    lateral (
      select message from (
        select log_id, message from fortinet_logs where site_id = kind.site_id and logged_at <= kind.ends_at
        order by logged_at desc limit ${sql.lit(LINES_SAMPLED)}
      ) newest
      where newest.log_id = kind.log_id limit 1
    ) found`.execute(db);
  return new Map(rows.map(({ key, message }) => [key, message]));
}

export const inspect: Connector['inspect'] = async (db, hotel, calendar) => {
  const names = new Map(hotel.sites.map(({ id, name }) => [id, name]));
  const siteIds = [...names.keys()];
  const { first, last } = windowOf({ asOf: hotel.asOf, calendar });
  const kinds = await db
    .selectFrom('fortinet_log_ids')
    .select(['site_id', 'level', 'log_id', sql<number>`sum(lines)::bigint`.as('lines')])
    .select([sql<Day>`min(day)`.as('firstDay'), sql<Day>`max(day)`.as('lastDay')])
    .where(isAnyOf('site_id', siteIds))
    .where('day', '>=', first)
    .where('day', '<=', last)
    .groupBy(['site_id', 'level', 'log_id'])
    .execute();
  const messages = await readMessages(db, kinds, calendar);

  const findings = kinds.map((kind): SourceFinding => ({
    key: findingKey(kind),
    criteria: [kind.level],
    subject: names.get(kind.site_id) ?? '',
    detail: [messages.get(findingKey(kind)), kind.log_id].filter(Boolean).join(' · '),
    count: kind.lines,
    since: kind.firstDay,
    fadesOn: fadeDay(kind.lastDay),
  }));
  return { findings: findings.filter(({ key }) => !hotel.falsePositives.has(key)) };
};
