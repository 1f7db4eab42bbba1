-- One value for each name, such as {"Region": "Iberia"}.
alter table properties add tags jsonb not null default '{}';

-- A tag's key is `fold('Name:Value')`. Rights are read at every call, so each hotel keeps its keys ready.
alter table properties add tag_keys text[] not null default '{}';
create index properties_tag_keys on properties using gin (tag_keys) with (fastupdate = off);

-- A trigger, since a restore writes every column and a generated one refuses that.
create function set_tag_keys() returns trigger language plpgsql as $$ begin
  new.tag_keys := array(select fold(key || ':' || value) from jsonb_each_text(new.tags)); return new; end $$;
create trigger set_tag_keys before insert or update of tags on properties
  for each row execute function set_tag_keys();

create table user_tags (
  user_id integer references users on delete cascade,
  tag text not null,
  key text,
  primary key (user_id, key)
);
create index user_tags_key on user_tags (key);

-- Each user's hotels, by their list or by a tag. It leaves out what `all` and the admin role give.
create view granted_hotels as
select user_id, property_id from user_hotels
union
select user_id, properties.id from user_tags join properties on tag_keys @> array[key];

-- A quest is for every hotel, for those in `quest_hotels`, or for those that have this tag.
alter table quests add tag text;

-- The keys of the tag rights that an entry tells of.
alter table audit_entries add tag_keys text[] not null default '{}';
