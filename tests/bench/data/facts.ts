// What Fortinet, DNSFilter and ThreatSpike would have delivered, in the order of its arrival.
import { sql } from 'kysely';
import { SCORED_LEVELS } from '#server/connectors/fortinet/levels.ts';
import { INCIDENT_TYPES } from '#server/connectors/threatspikelabs/levels.ts';
import type { Database } from '#server/platform/database/database.ts';
import { EVENT_DAYS, type Group } from '../groups.ts';

const INCIDENTS_PER_HOTEL = 40;

const spanOf = (days: number) => sql`make_interval(days => ${sql.lit(days)})`;
const upTo = (most: number) => sql`floor(random() * ${sql.lit(most)})::integer`;

async function sumUpFirewallLogs(db: Database) {
  await sql`
    insert into fortinet_log_ids (site_id, day, level, log_id, lines)
    select site_id, (logged_at at time zone 'UTC')::date as day, level, log_id, count(*)
    from fortinet_logs group by day, site_id, level, log_id`.execute(db);
  await sql`
    insert into fortinet_log_counts (site_id, level, device_name, lines)
    select site_id, level, device_name, count(*) from fortinet_logs group by site_id, level, device_name`.execute(
    db,
  );

  const kinds = SCORED_LEVELS.map((level) => sql`count(*) filter (where level = ${level})`);
  const lines = SCORED_LEVELS.map((level) => sql`coalesce(sum(lines) filter (where level = ${level}), 0)`);
  const columns = [...SCORED_LEVELS, ...SCORED_LEVELS.map((level) => `${level}_lines`)];
  await sql`
    insert into fortinet_days (site_id, day, other_lines, ${sql.join(columns.map((name) => sql.ref(name)))})
    select site_id, day, 50000, ${sql.join([...kinds, ...lines])}
    from fortinet_log_ids group by day, site_id order by day`.execute(db);
}

export async function addFirewallLogs(db: Database, { hotels, logDays, logLines }: Group) {
  const firstSite = sql`(select min(id) from sites where source = 'fortinet')`;
  await sql`
    insert into fortinet_logs (site_id, logged_at, level, log_id, device_name, type, sub_type, message, fingerprint)
    select ${firstSite} + firewall, now() - ${spanOf(logDays)} * (1 - nth::float / ${sql.lit(logLines)}),
      case when roll < 2 then 'alert' when roll < 5 then 'critical' when roll < 100 then 'error' else 'warning' end,
      '010002200' || roll % 3, 'FGT-' || firewall, (array['event', 'utm'])[1 + roll % 2],
      (array['system', 'vpn', 'webfilter'])[1 + roll % 3], 'The address belongs to a blocked category',
      lpad(to_hex(nth), 32, '0')::uuid
    from (
      select generate_series(1, ${sql.lit(logLines)}) as nth, ${upTo(hotels)} as firewall, ${upTo(1000)} as roll
    ) lines`.execute(db);
  await sumUpFirewallLogs(db);
}

export async function addDnsTraffic(db: Database, { historyDays }: Group) {
  await sql`
    insert into dns_traffic (
      site_id, day, requests, blocked, policy, phishing, proxy, botnet, cryptomining, malware, domain, translation, other
    )
    select id, current_date - age, 60000 + ${upTo(40_000)}, 2000, 1500 + ${upTo(400)}, ${upTo(20)}, ${upTo(20)},
      ${upTo(1.1)}, ${upTo(2)}, ${upTo(8)}, ${upTo(30)}, ${upTo(10)}, 0
    from generate_series(${sql.lit(historyDays)}, 0, -1) age, sites where source = 'dnsFilter' order by age desc
  `.execute(db);
  await sql`
    insert into dns_categories (external_id, name, description, is_security, is_internal)
    select nth, 'Category ' || nth, 'Sites of one kind.', nth < 8, false from generate_series(1, 60) nth
  `.execute(db);
}

export const addIncidents = (db: Database) =>
  sql`
    insert into incidents (site_id, key, category, type, occurred_at, is_false_positive, data)
    select id, 'id:' || nth, type, type, occurred_at, false, 'Seen on a front-desk computer.'
    from (
      select id, nth, (${INCIDENT_TYPES}::text[])[1 + ${upTo(INCIDENT_TYPES.length)}] as type,
        now() - random() * ${spanOf(EVENT_DAYS)} as occurred_at
      from sites, generate_series(1, ${sql.lit(INCIDENTS_PER_HOTEL)}) nth where source = 'threatSpikeLabs'
    ) invented order by occurred_at`.execute(db);
