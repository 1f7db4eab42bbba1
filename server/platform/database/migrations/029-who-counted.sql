alter table properties
  add status text not null default 'open' check (status in ('open', 'closed', 'sold')),
  add expected_machines integer;

-- Each hotel that has no record on a day, and whether it counted on it. With a record, a rank above 0 says that.
create table unscored_days (
  day date,
  property_id integer references properties on delete cascade,
  counted boolean not null,
  primary key (day, property_id)
);
create index unscored_days_hotel on unscored_days (property_id);

-- Whether such a hotel was visible at the time is not on record, so it is taken to have been what it is now.
insert into unscored_days (day, property_id, counted)
select day, id, is_visible
from (select day, max(written_at) as written_at from daily_records group by day) days
join properties on created_at <= days.written_at
where not exists (select from daily_records where property_id = id and day = days.day);

-- These totals included the days on which a hotel was hidden. The next scoring sums them again.
delete from monthly_totals where exists (select from daily_records where rank = 0);
