-- Each sync stages a whole new set of licences, agents and applications under its generation.
-- `site` is the console's id for it, since a new site has no row in `sites` until the sync ends.
create table sentinelone_licences (
  generation integer,
  site text,
  active integer not null,
  allowed integer,
  primary key (generation, site)
);

-- Live agents only.
create table sentinelone_agents (
  generation integer,
  id text collate "C",
  site text not null,
  uuid text not null,
  name text not null,
  type text not null,
  system text not null,
  -- Null while all is well, else the first sync that found the fault.
  unencrypted_since timestamptz,
  outdated_since timestamptz,
  has_pending_actions boolean not null,
  last_active_at timestamptz,
  updated_at timestamptz,
  last_scan_at timestamptz,
  primary key (generation, id)
);
create index sentinelone_agents_site on sentinelone_agents (generation, site);
create index sentinelone_agents_name on sentinelone_agents (generation, (fold(name) collate "C"), id);

create table sentinelone_applications (
  generation integer,
  agent_id text collate "C",
  name text collate "C",
  risk_level text not null,
  detected_at timestamptz not null,
  primary key (generation, agent_id, name)
);
create index sentinelone_applications_risk on sentinelone_applications (
  generation, array_position(array['critical', 'high', 'medium', 'low'], risk_level), name, agent_id
);

-- Threats are read incrementally: only those that changed are staged, and the sync's last step merges them.
create table sentinelone_threats (
  id text collate "C" primary key,
  site text not null,
  agent_id text collate "C",
  computer text not null,
  name text not null,
  classification text not null,
  action text not null,
  detected_at timestamptz not null,
  is_resolved boolean not null,
  is_mitigated boolean not null,
  is_false_positive boolean not null
);
create index sentinelone_threats_site on sentinelone_threats (site, detected_at);
create index sentinelone_threats_date on sentinelone_threats (detected_at, id);

create table sentinelone_staged_threats (generation integer not null, like sentinelone_threats);
