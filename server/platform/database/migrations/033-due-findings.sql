-- Most open findings have no due day. This counts each hotel's overdue ones without reading the table.
create index findings_due_by_hotel on findings (property_id, due_on) include (id)
where closed_at is null and due_on is not null;
