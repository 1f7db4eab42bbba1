-- A week is judged once, even if it gave no medal or its winners are later deleted.
create table judged_weeks (
  sunday date primary key
);

create table medals (
  property_id integer references properties on delete cascade,
  -- The Sunday that ended the week.
  day date,
  medal text not null check (medal in ('gold', 'silver', 'bronze')),
  primary key (property_id, day)
);
create index medals_day on medals (day);
