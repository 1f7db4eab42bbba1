-- A finding's own words, folded once rather than at each search. Null if they are too long for an index entry.
alter table findings add searched text;

create function indexable(value text) returns text language sql immutable parallel safe
return case when octet_length(value) <= 2000 then value end;

create function searched_text(spell findings) returns text language sql stable parallel safe
return indexable(fold(concat_ws(
  E'\n', spell.subject, spell.detail, nullif(spell.application, spell.detail), spell.acknowledged_note
)));

-- A trigger, since a restore cannot load a generated column.
create function fold_finding() returns trigger language plpgsql
as $$ begin new.searched = searched_text(new); return new; end $$;
create trigger fold_finding before insert or update of subject, detail, application, acknowledged_note on findings
  for each row execute function fold_finding();
create index findings_long on findings (id) where searched is null;

create function severity_rank(severity text) returns integer language sql immutable parallel safe
return case severity when 'urgent' then 3 when 'high' then 2 when 'medium' then 1 else 0 end;
create function cap_rank(cap double precision) returns double precision language sql immutable parallel safe
return coalesce(-cap, '-infinity');

-- The list's usual order, with what filters and searches read, so that a page and its total need no table rows.
-- Neither holds `count` or `fades_on`, which change all day.
create index findings_open_by_severity on findings (severity_rank(severity), cap_rank(cap), opened_at, id)
  include (
    severity, cap, due_on, closed_at, closed_as, property_id, source, criterion, criteria, machine, acknowledged_by,
    searched
  )
  where closed_at is null;
create index findings_by_severity on findings (severity_rank(severity), cap_rank(cap), opened_at, id)
  include (severity, cap, due_on, closed_at, regraded_at, property_id, source, criterion);

create index findings_open_by_subject on findings ((sort_key(subject) collate "C"), opened_at, id)
  where closed_at is null;
create index findings_open_by_criterion on findings (source, criterion, property_id) where closed_at is null;

create index findings_of_applications on findings (property_id) where closed_at is null and application is not null;

-- Time in periods of 30 days, each named by its start. The first holds all that is older.
create function period_of(moment timestamptz) returns timestamptz language sql immutable parallel safe
return date_bin('30 days', greatest(moment, '2020-01-01Z'), '2020-01-01Z');
create function periods_until(moment timestamptz) returns timestamptz[] language sql immutable parallel safe
return array(select generate_series('2020-01-01Z', period_of(moment), '720 hours'));

-- What was open at a moment: of each period until then, the spells that ended after it. An index on the start or the
-- end alone would read all that began before, or all that ended after.
create index findings_by_period on findings (period_of(opened_at), coalesce(closed_at, 'infinity'), opened_at)
  include (
    id, closed_at, closed_as, severity, cap, due_on, regraded_at, property_id, source, criterion, criteria, machine,
    acknowledged_by, searched
  );
create index findings_regraded on findings (regraded_at, opened_at) where regraded_at is not null;

-- The latest to close, and all that a hotel, a criterion or a machine has had.
create index findings_by_end on findings (coalesce(closed_at, 'infinity'), opened_at) include (closed_at);
create index findings_of_hotel on findings (property_id, coalesce(closed_at, 'infinity'), opened_at) include (closed_at);
create index findings_of_criterion on findings (source, criterion);
create index findings_of_machine on findings (machine) where machine is not null;
