-- Lines of level warning or worse. No score reads them, so they can expire.
create table fortinet_logs (
  id bigint primary key generated always as identity,
  site_id integer not null references sites on delete cascade,
  logged_at timestamptz not null,
  level text not null,
  log_id text not null,
  device_name text,
  type text not null,
  sub_type text not null,
  message text not null,
  fingerprint uuid not null,
  unique (site_id, fingerprint)
);
create index fortinet_logs_time on fortinet_logs (logged_at, id);
create index fortinet_logs_site on fortinet_logs (site_id, logged_at, id);
create index fortinet_logs_level on fortinet_logs (level, logged_at, id);

-- How many rows `fortinet_logs` has, since counting millions for each page of a list is slow.
create table fortinet_log_counts (
  site_id integer not null references sites on delete cascade,
  level text not null,
  lines bigint not null,
  primary key (site_id, level)
);

-- Each kind of message that a firewall logged on a day, by scored level.
create table fortinet_log_ids (
  site_id integer not null references sites on delete cascade,
  day date not null,
  level text not null,
  log_id text not null,
  lines bigint not null,
  primary key (site_id, day, level, log_id)
);

-- One firewall's lines of one day, from one file or from syslog. A file's stretch is known by its first
-- line, so that importing the file again, even once it has grown, counts no line twice.
create table fortinet_stretches (
  site_id integer not null references sites on delete cascade,
  opening uuid not null,
  day date not null,
  lines bigint not null,
  other_lines bigint not null,
  primary key (site_id, opening)
);
create index fortinet_stretches_day on fortinet_stretches (site_id, day);

-- The two tables above, summed up for the score: a row for each day on which a firewall was heard from.
create table fortinet_days (
  site_id integer not null references sites on delete cascade,
  day date not null,
  alert integer not null,
  critical integer not null,
  error integer not null,
  warning integer not null,
  alert_lines bigint not null,
  critical_lines bigint not null,
  error_lines bigint not null,
  warning_lines bigint not null,
  other_lines bigint not null,
  primary key (site_id, day)
);
