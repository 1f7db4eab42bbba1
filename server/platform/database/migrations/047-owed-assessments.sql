-- A hotel whose facts have been accepted. The row stays until they are in a day's records.
create table owed_assessments (
  source text,
  property_id integer references properties on delete cascade,
  -- Its facts were stored with no arrival, so only what is urgent among them is recorded.
  is_urgent_only boolean not null,
  -- The day on which its ledger and readings followed. Null until they have.
  assessed_on date,
  has_failed boolean not null default false,
  primary key (source, property_id)
);

-- What an import brings for one hotel. Once accepted, it moves to own_results as that hotel is assessed.
create table own_staged_results (
  import_id uuid,
  property_id integer references properties on delete cascade,
  source_id integer not null references own_sources,
  staged_at timestamptz not null,
  is_accepted boolean not null default false,
  arrived_at timestamptz not null,
  -- The results and their faults together.
  size integer not null,
  results jsonb not null,
  primary key (import_id, property_id)
);

-- It is done, and its hotel's new score is not yet written.
alter table tasks add awaits_score boolean not null default false;
create index tasks_awaiting_score on tasks (id) where awaits_score;
