create table scoring_models (
  version integer primary key,
  model jsonb not null,
  created_at timestamptz not null
);

-- Each source's levels at a hotel as of its last arrival, held until the next.
create table readings (
  property_id integer references properties on delete cascade,
  source text,
  reading jsonb not null,
  primary key (property_id, source)
);

create table daily_records (
  property_id integer references properties on delete cascade,
  day date,
  awareness double precision,
  compliance double precision,
  experience double precision,
  measured double precision not null,
  bonus double precision not null,
  cap double precision not null,
  overall double precision not null,
  coverage double precision not null,
  provisional boolean not null,
  stale_sources text[] not null,
  rank integer not null,
  -- Live agents, or null with no agent data. Rankings by size would otherwise have to read every day's inputs.
  agents integer,
  model_version integer not null references scoring_models,
  written_at timestamptz not null,
  primary key (property_id, day)
);
create index daily_records_day on daily_records (day);

-- What each record was computed from. It is large and seldom read, so charts and rankings are spared it.
create table daily_inputs (
  property_id integer,
  day date,
  readings jsonb not null,
  primary key (property_id, day),
  foreign key (property_id, day) references daily_records on delete cascade
);
