-- One row, which says what this database is.
create table installation (
  only_row boolean primary key default true check (only_row),
  is_demo boolean not null,
  -- Derived from the secret key, so that a wrong key is noticed at start.
  key_check text not null,
  created_at timestamptz not null
);

-- What searches compare: text without case, accents or apostrophes. It runs for every row, so ASCII takes a short cut.
create function fold(value text) returns text language sql immutable parallel safe
return case
  when octet_length(value) = length(value) then lower(replace(replace(value, '''', ''), '`', '') collate "C")
  else translate(
    lower(regexp_replace(normalize(value, nfd), '[\u0300-\u036f]', '', 'g')),
    'łŁøØđĐı''`’‘ʼ´',
    'llooddi'
  )
end;
