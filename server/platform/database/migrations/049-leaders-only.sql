create table leaderboard_settings (
  only_row boolean primary key default true check (only_row),
  -- Whether managers see only the leaders and their own hotels.
  leaders_only boolean not null
);
