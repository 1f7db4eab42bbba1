-- Sums over each hotel's daily records of a finished month, so that a year's ranking need not read every day.
create table monthly_totals (
  last_day date,
  property_id integer references properties on delete cascade,
  days integer not null,
  overall double precision not null,
  without_bonus double precision not null,
  coverage double precision not null,
  agent_days integer not null,
  agents integer not null,
  primary key (last_day, property_id)
);

-- By level first: a level's lines are of few types, and would otherwise be sought among all the others.
create index fortinet_logs_type on fortinet_logs (level, (type collate "C"), logged_at, id);
create index fortinet_logs_sub_type on fortinet_logs (level, (sub_type collate "C"), logged_at, id);

-- Counts by device tell which firewalls a page in that order comes from, which spares the lines a further index.
delete from fortinet_log_counts;
alter table fortinet_log_counts
  -- Empty for lines that name none.
  add column device_name text not null,
  drop constraint fortinet_log_counts_pkey,
  add primary key (site_id, level, device_name);
insert into fortinet_log_counts (site_id, level, device_name, lines)
select site_id, level, coalesce(device_name, ''), count(*) from fortinet_logs group by 1, 2, 3;

-- What a sync has read so far. No reference to sites: one may be deleted meanwhile.
create table staged_incidents (
  generation integer not null,
  site_id integer not null,
  key text not null,
  category text not null,
  type text,
  occurred_at timestamptz not null,
  is_false_positive boolean not null,
  data text not null,
  primary key (generation, site_id, key)
);

-- The firewall-days with lines that were stored ahead of their batch, and are in no score yet.
create table fortinet_unscored_days (
  site_id integer not null references sites on delete cascade,
  day date not null,
  newest_at timestamptz not null,
  noted_at timestamptz not null,
  primary key (site_id, day)
);

-- The orders of the long lists, spelled as `folded` spells them.
drop index sentinelone_agents_name;
create index sentinelone_agents_name on sentinelone_agents (generation, (left(fold(name), 200) collate "C"), id);
create index sentinelone_agents_type on sentinelone_agents (generation, (left(fold(type), 200) collate "C"), id);
create index sentinelone_agents_system on sentinelone_agents (generation, (left(fold(system), 200) collate "C"), id);
create index sentinelone_agents_scan on sentinelone_agents (generation, coalesce(last_scan_at, '-infinity'), id);
create index sentinelone_agents_update on sentinelone_agents (generation, coalesce(updated_at, '-infinity'), id);
create index sentinelone_applications_name on sentinelone_applications (
  generation, (left(fold(name), 200) collate "C"), name, agent_id
);
create index sentinelone_threats_name on sentinelone_threats ((left(fold(name), 200) collate "C"), id);
create index sentinelone_threats_computer on sentinelone_threats ((left(fold(computer), 200) collate "C"), id);
create index incidents_category on incidents ((left(fold(category), 200) collate "C"), id);
create index audit_entries_actor on audit_entries ((left(fold(actor), 200) collate "C"), id);
create index audit_entries_action on audit_entries ((left(fold(action), 200) collate "C"), id);
create index audit_entries_subject on audit_entries ((left(fold(subject), 200) collate "C"), id);
create index sites_name on sites ((left(fold(name), 200) collate "C"), id);
create index properties_order on properties ((left(fold(name), 200) collate "C"), id);

-- Rewrites one row whenever hotels change, so that a server learns of it without reading them all. That comes
-- before the statement, so no transaction waits for this row while it holds a hotel's.
create function mark_hotels_changed() returns trigger language plpgsql
as $$ begin update installation set only_row = true; return null; end $$;

create trigger mark_changed before insert or update or delete on properties
execute function mark_hotels_changed();
