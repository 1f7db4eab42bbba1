-- The spells that were urgent at the last detection. Only those not listed here raise an alert.
create table watched_findings (
  finding_id integer primary key references findings on delete cascade
);

-- False until the first detection, which raises nothing: the findings that an upgrade fills in are not new.
alter table alert_settings add column has_seen_findings boolean not null default false;

alter table alert_hotels add column finding_ids integer[] not null default '{}';
