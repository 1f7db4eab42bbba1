import type { Decision, Dispute, DisputeRequest } from '#contract/calls/disputes.ts';
import { isArriving } from '#contract/catalogue/index.ts';
import { hasOtherDecider } from '#server/accounts/users/second-person.ts';
import { confine } from '#server/api/access/confine.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { Needs } from '#server/engine/services.ts';
import { findFinding } from '#server/features/fixes/findings.ts';
import type { FindingNeeds } from '#server/features/fixes/unrecorded.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { disputeOpened } from './events.ts';
import { applyDecision } from './level-changes.ts';
import { DISPUTES, readDispute, type Viewer } from './queries.ts';

type Audited = { audit: Audit };

export const auditValues = ({
  property_name,
  subject,
  source,
  criterion,
  found_on,
  kind,
  reason,
  expires_on,
  status,
  note,
}: Dispute) => ({
  name: subject ? `${property_name}: ${subject}` : property_name,
  source,
  criterion,
  found_on,
  kind,
  reason,
  expires_on,
  status,
  note,
});

function expiryOf({ kind, expires_on }: DisputeRequest, today: Day): Day | null {
  if (kind === 'false_positive') return null;
  if (!expires_on) throw new Refusal(400, 'risk_needs_expiry');
  if (expires_on <= today) throw new Refusal(400, 'risk_expiry_passed');
  return expires_on;
}

/** Asking changes no score: the finding counts until it is upheld. */
export function addDispute(
  services: FindingNeeds & Needs<'events'> & Audited,
  asker: Viewer,
  hotelId: number,
  request: DisputeRequest,
) {
  return services.db.transaction().execute(async (trx): Promise<Dispute> => {
    await advisoryLock(trx, `disputes of ${hotelId}`);
    // So that the hotel cannot be deleted between being read and getting its dispute.
    await trx.selectFrom('properties').select('id').where('id', '=', hotelId).forKeyShare().execute();
    const within = { ...services, db: trx };
    const now = services.clock.now();
    const expires_on = expiryOf(request, services.calendar.dayOf(now));

    const found = await findFinding(within, hotelId, request.finding_id);
    if (!found) throw new Refusal(404, 'no_such_finding');
    const { source, criterion, subject, detail, since, dispute, can_be_false_positive } = found.finding;
    if (dispute) throw new Refusal(409, 'already_disputed');
    if (request.kind === 'false_positive' && !can_be_false_positive)
      throw new Refusal(400, 'cannot_be_false_positive');

    const { id } = await trx
      .insertInto('disputes')
      .values({
        property_id: hotelId,
        finding_key: found.key,
        source,
        criterion,
        subject,
        detail,
        found_on: since,
        kind: request.kind,
        reason: request.reason,
        expires_on,
        status: 'waiting',
        asked_by: asker.userId,
        asked_at: now,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    const opened = await readDispute(within, asker, id);
    await services.audit.record(trx, {
      action: 'dispute-opened',
      hotels: [hotelId],
      after: auditValues(opened),
    });
    await services.events.emit(trx, disputeOpened, { disputeId: id });
    return opened;
  });
}

type DecisionNeeds = Needs<'db' | 'clock' | 'calendar'>;

async function checkDecision(services: DecisionNeeds, dispute: Dispute, decision: Decision) {
  if (decision === 'revoked') {
    if (dispute.status !== 'upheld') throw new Refusal(409, 'dispute_not_upheld');
    return;
  }
  if (dispute.closed_on) throw new Refusal(409, 'dispute_closed');
  if (dispute.status !== 'waiting') throw new Refusal(409, 'dispute_not_waiting');
  if (dispute.may_decide) return;

  const { isAwaited } = await services.db
    .selectFrom('disputes')
    .select(hasOtherDecider(services, DISPUTES).as('isAwaited'))
    .where('id', '=', dispute.pid)
    .executeTakeFirstOrThrow();
  if (isAwaited) throw new Refusal(403, 'own_dispute');
  // With nobody left to decide it, the asker may still withdraw it, which gains them nothing.
  if (decision === 'upheld') throw new Refusal(403, 'own_dispute_after_narrowing');
}

export function decide(
  services: Needs<'clock' | 'calendar' | 'scores'> & Audited,
  decider: Viewer,
  id: number,
  { status, note = '' }: { status: Decision; note?: string },
): Promise<Dispute> {
  return services.scores.change(async (change) => {
    const { trx, now } = change;
    const own = { ...services, db: confine(trx, decider.hotels) };
    const before = await readDispute(own, decider, id);
    await checkDecision({ ...services, db: trx }, before, status);

    await trx
      .updateTable('disputes')
      .set({ status, note, decided_by: decider.userId, decided_at: now })
      .$if(status === 'revoked', (update) =>
        update.set((row) => ({
          upheld_by: row.ref('decided_by'),
          upheld_at: row.ref('decided_at'),
          upheld_note: row.ref('note'),
        })),
      )
      .where('id', '=', id)
      .execute();
    const { kind, source, property_pid } = before;
    if (kind === 'false_positive' && status !== 'rejected' && isArriving(source))
      await applyDecision(change, { id, source, hotelId: property_pid });

    const after = await readDispute(own, decider, id);
    await services.audit.record(trx, {
      action: 'dispute-decided',
      hotels: [property_pid],
      before: auditValues(before),
      after: auditValues(after),
    });
    return after;
  });
}
