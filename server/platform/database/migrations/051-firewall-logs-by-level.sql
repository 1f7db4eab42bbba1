-- A few firewalls' newest lines of one level. Most lines are warnings, which are found as quickly without it.
create index fortinet_logs_site_level on fortinet_logs (site_id, level, logged_at, id) where level <> 'warning';
