-- Packing is beyond SQL, so the next start packs these rows and leaves the table empty.
alter table daily_inputs rename to unpacked_inputs;
alter index daily_inputs_pkey rename to unpacked_inputs_pkey;

-- All of a day's readings but their numbers. Most hotels share one on most days.
create table input_outlines (
  id integer primary key generated always as identity,
  digest text not null unique,
  outline jsonb not null
);

-- What each record was computed from. Its key begins with the day, so that the index fills its pages in order.
create table daily_inputs (
  property_id integer,
  day date,
  outline_id integer not null references input_outlines,
  numbers bytea not null,
  primary key (day, property_id),
  foreign key (property_id, day) references daily_records on delete cascade
);
