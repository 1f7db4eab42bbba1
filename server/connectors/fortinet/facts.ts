import { sql } from 'kysely';
import type { HotelScope } from '#server/engine/assessor.ts';
import { fadeDay } from '#server/engine/inspection.ts';
import { siteWindows } from '#server/engine/sites/site-windows.ts';
import type { Database } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { findingKey, type LoggedKind, type StoredFacts } from './findings.ts';

/** Enough lines to find most messages, without reading all of a log storm. */
const LINES_SAMPLED = 2000;

type Windows = ReturnType<typeof siteWindows>;

const isInWindow = sql<boolean>`day between first_day and last_day`;

/** At most 30 rows a firewall, however many lines it logged. */
const readDays = (db: Database, windows: Windows) =>
  db
    .selectFrom('fortinet_days')
    .innerJoin(windows, 'windows.site_id', 'fortinet_days.site_id')
    .select(['windows.site_id as siteId', 'day', 'alert', 'critical', 'error', 'warning'])
    .where(isInWindow)
    .execute();

const logIds = (db: Database, windows: Windows) =>
  db
    .selectFrom('fortinet_log_ids')
    .innerJoin(windows, 'windows.site_id', 'fortinet_log_ids.site_id')
    .select(['windows.site_id as siteId', 'level', 'log_id as logId'])
    .where(isInWindow);

const readKinds = (db: Database, windows: Windows): Promise<LoggedKind[]> =>
  logIds(db, windows)
    .select(sql<number>`sum(lines)::bigint`.as('lines'))
    .select([sql<Day>`min(day)`.as('firstDay'), sql<Day>`max(day)`.as('lastDay')])
    .groupBy(['windows.site_id', 'level', 'log_id'])
    .execute();

/** Gives each kind its newest message, which is looked for backwards from the end of the kind's last day. */
async function addMessages(db: Database, kinds: LoggedKind[], calendar: Calendar) {
  if (kinds.length === 0) return;
  const sought = kinds.map((kind) => ({
    key: findingKey(kind),
    site_id: kind.siteId,
    log_id: kind.logId,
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
  const messages = new Map(rows.map(({ key, message }) => [key, message]));
  for (const kind of kinds) kind.message = messages.get(findingKey(kind));
}

/** The ledger has the message of every other kind already. */
function withNewLines(kinds: LoggedKind[], { openSpells }: HotelScope) {
  const known = new Map(openSpells.map((spell) => [spell.key, spell]));
  return kinds.filter((kind) => {
    const spell = known.get(findingKey(kind));
    return spell?.count !== kind.lines || spell.fades_on !== fadeDay(kind.lastDay);
  });
}

/** Each hotel with its facts, less the messages that an admin has found to be false positives. */
export async function readFacts(db: Database, hotels: HotelScope[], calendar: Calendar) {
  const read = hotels.map((hotel) => {
    const facts: StoredFacts = { firewallDays: [], kinds: [] };
    return { hotel, facts };
  });
  const bySite = new Map(read.flatMap((one) => one.hotel.sites.map(({ id }) => [id, one] as const)));
  const windows = siteWindows(hotels, calendar);

  for (const day of await readDays(db, windows)) bySite.get(day.siteId)?.facts.firewallDays.push(day);
  for (const kind of await readKinds(db, windows)) {
    const one = bySite.get(kind.siteId);
    if (!one?.hotel.falsePositives.has(findingKey(kind))) one?.facts.kinds.push(kind);
  }
  await addMessages(
    db,
    read.flatMap(({ hotel, facts }) => withNewLines(facts.kinds, hotel)),
    calendar,
  );

  const disputed = hotels.filter(({ falsePositives }) => falsePositives.size > 0);
  if (disputed.length === 0) return read;
  for (const logged of await logIds(db, siteWindows(disputed, calendar)).select('day').execute()) {
    const one = bySite.get(logged.siteId);
    if (!one?.hotel.falsePositives.has(findingKey(logged))) continue;
    const heard = one.facts.firewallDays.find(
      ({ siteId, day }) => siteId === logged.siteId && day === logged.day,
    );
    if (heard) heard[logged.level] -= 1;
  }
  return read;
}
