alter table properties
  -- One value for each name, such as {"Region": "Iberia"}.
  add tags jsonb not null default '{}',
  add status text not null default 'open' check (status in ('open', 'closed', 'sold')),
  add expected_machines integer;
