-- A revocation takes the place of the approval in `decided_by`, `decided_at` and `note`. These keep the approval.
alter table disputes
  add upheld_by integer references users,
  add upheld_at timestamptz,
  add upheld_note text not null default '';

-- Earlier ones are in the audit log, by hotel and subject. Where that leaves any doubt, they stay unknown.
update disputes
set upheld_by = approval.actor_id, upheld_at = approval.at, upheld_note = approval.note
from (
  select disputes.id, min(actor_id) as actor_id, min(at) as at, coalesce(min(after ->> 'note'), '') as note
  from disputes
  join audit_entries on property_ids @> array[property_id] and at between asked_at and decided_at
    and right(audit_entries.subject, length(disputes.subject) + 2) = ': ' || disputes.subject
  where status = 'revoked' and action = 'dispute-decided' and after ->> 'status' = 'upheld'
  group by disputes.id
  having count(*) = 1
) approval
where approval.id = disputes.id and approval.actor_id in (select id from users);
