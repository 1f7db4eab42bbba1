create table dns_categories (
  external_id text primary key,
  name text not null,
  description text not null,
  is_security boolean not null,
  is_internal boolean not null
);

-- One site's requests on one UTC day. The threat counts overlap, and are part of the requests.
create table dns_traffic (
  site_id integer not null references sites on delete cascade,
  day date not null,
  requests bigint not null,
  blocked bigint not null,
  policy bigint not null,
  phishing bigint not null,
  proxy bigint not null,
  botnet bigint not null,
  cryptomining bigint not null,
  malware bigint not null,
  domain bigint not null,
  translation bigint not null,
  other bigint not null,
  primary key (site_id, day)
);
create index dns_traffic_day on dns_traffic (day);
