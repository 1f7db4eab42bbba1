-- The spells that were urgent at the last look. An alert is a difference from this, so it is raised once.
create table watched_findings (
  finding_id integer primary key references findings on delete cascade
);

-- What an upgrade puts in the ledger is no news, so the first look at it only takes note.
alter table alert_settings add column has_seen_findings boolean not null default false;

alter table alert_hotels add column finding_ids integer[] not null default '{}';

-- Every dashboard counts these.
create index findings_urgent_now on findings (property_id) where closed_at is null and severity = 'urgent';
