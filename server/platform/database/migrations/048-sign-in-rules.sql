alter table tokens
  add column signed_in_by text check (signed_in_by in ('code', 'sso', 'operator', 'demo')),
  add column active_at timestamptz;

alter table sign_on_codes alter column challenge drop not null;
