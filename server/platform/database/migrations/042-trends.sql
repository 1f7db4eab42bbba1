create table trend_settings (
  only_row boolean primary key default true check (only_row),
  -- The score that the group aims for.
  target double precision
);

-- The spells up to this one come from the ledger's first fill.
alter table ledger add last_filled_id integer not null default 0;
