-- Who a user is at a provider. An e-mail address makes the link once; after that only these two count.
create table sign_on_identities (
  issuer text,
  subject text,
  user_id integer not null references users on delete cascade,
  primary key (issuer, subject),
  unique (user_id, issuer)
);

-- The one-time codes that hand a finished sign-on to the desktop app.
create table sign_on_codes (
  hash text primary key,
  user_id integer not null references users on delete cascade,
  challenge text not null,
  expires_at timestamptz not null
);
