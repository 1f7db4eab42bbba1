alter table users
  add column role text not null default 'manager'
    check (role in ('admin', 'regional_admin', 'analyst', 'auditor', 'manager')),
  -- The last day of access.
  add column access_ends_on date,
  -- When someone who could decide disputes last lost any right.
  add column decider_narrowed_at timestamptz;
update users set role = 'admin' where is_admin;
alter table users alter column role drop default, drop column is_admin;

-- What anyone may learn of a user who is outside their rights, such as the author of a decision.
create view user_directory as
select id, firstname || ' ' || lastname as name, is_active and deleted_at is null as is_enabled from users;

-- No foreign keys, so that an entry outlives its user and its hotels.
alter table audit_entries
  add column actor_id integer,
  add column property_ids integer[] not null default '{}';
create index audit_entries_properties on audit_entries using gin (property_ids);

-- Counts the changes to scores and hotels, so that a server knows when its cache is out of date.
alter table installation add column data_version bigint not null default 0;
drop trigger mark_changed on properties;
drop function mark_hotels_changed;
