-- Nobody noted who made the versions from before, or why.
alter table scoring_models
  add origin text not null default 'unknown',
  add author_id integer,
  -- As it was then, so that evidence outlasts a change of address.
  add author_email text,
  add reason text,
  add undoes integer;
update scoring_models set origin = 'installation' where version = 1;

-- What each version did to each hotel's overall score, at the moment when it was made.
create table weight_moves (
  property_id integer references properties on delete cascade,
  version integer references scoring_models,
  points double precision not null,
  -- The same had it no cap, which is what the hotel finds when its cap ends.
  uncapped_points double precision not null,
  -- The first manual group gives a hotel a source, which is then no new measurement.
  sources_gained integer not null,
  primary key (property_id, version)
);
create index weight_moves_version on weight_moves (version);

-- A score that is kept for a later comparison keeps the version of its weights.
alter table watched_scores add version integer, add peak_version integer;
alter table alert_hotels add before_version integer;
create index alert_hotels_property on alert_hotels (property_id);
alter table told_drops add version integer, add day date;

update watched_scores set (version, peak_version) = (select max(version), max(version) from scoring_models);
update alert_hotels set before_version = (select max(version) from scoring_models) where figures -> 'before' is not null;
update told_drops set version = (select max(version) from scoring_models), day = told_at::date;

alter table watched_scores alter version set not null, alter peak_version set not null;
alter table told_drops alter version set not null, alter day set not null;
