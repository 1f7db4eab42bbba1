-- An upgraded group keeps one league until an admin switches. A new one has no row yet, and starts with leagues.
alter table installation add column has_leagues boolean not null default false;
alter table installation alter column has_leagues set default true;

-- Null for a medal that was won in the whole group.
alter table medals add column league integer;
