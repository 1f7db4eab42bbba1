import type { Decision, Dispute, DisputeRequest } from '#contract/calls/disputes.ts';
import { isVendor } from '#contract/catalogue/index.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import { sourcesOf, collectFindings } from '#server/features/fixes/findings.ts';
import { readHotel, type FixNeeds } from '#server/features/fixes/hotel.ts';
import { advisoryLock, inTransaction } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { hasOtherDecider, readDispute, type Viewer } from './queries.ts';

function expiryOf({ kind, expires_on }: DisputeRequest, today: Day): Day | null {
  if (kind === 'false_positive') return null;
  if (!expires_on) throw new Refusal(400, 'risk_needs_expiry');
  if (expires_on <= today) throw new Refusal(400, 'risk_expiry_passed');
  return expires_on;
}

/** Asking changes no score: the finding counts until it is upheld. */
export function addDispute(services: FixNeeds, asker: Viewer, hotelId: number, request: DisputeRequest) {
  return inTransaction(services.db, async (trx): Promise<Dispute> => {
    await advisoryLock(trx, `disputes of ${hotelId}`);
    const within = { ...services, db: trx };
    const hotel = await readHotel(within, hotelId);
    const expires_on = expiryOf(request, services.calendar.dayOf(hotel.now));

    const collected = await collectFindings(within, hotel, sourcesOf([request.finding_id]));
    const found = collected.found.find(({ finding }) => finding.id === request.finding_id);
    if (!found) throw new Refusal(404, 'no_such_finding');
    const { source, criterion, subject, detail, dispute, can_be_false_positive } = found.finding;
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
        kind: request.kind,
        reason: request.reason,
        expires_on,
        status: 'waiting',
        asked_by: asker.userId,
        asked_at: hotel.now,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    return readDispute(within, asker, id);
  });
}

type DecisionNeeds = Needs<'db' | 'clock' | 'calendar'>;

async function checkDecision(services: DecisionNeeds, dispute: Dispute, decision: Decision) {
  if (decision === 'revoked') {
    if (dispute.status !== 'upheld') throw new Refusal(409, 'dispute_not_upheld');
    return;
  }
  if (dispute.status !== 'waiting') throw new Refusal(409, 'dispute_not_waiting');
  if (dispute.may_decide) return;

  const { isAwaited } = await services.db
    .selectFrom('disputes')
    .select(hasOtherDecider(services).as('isAwaited'))
    .where('id', '=', dispute.pid)
    .executeTakeFirstOrThrow();
  if (isAwaited) throw new Refusal(403, 'own_dispute');
  // With nobody left to decide it, the asker may still withdraw it, which gains them nothing.
  if (decision === 'upheld') throw new Refusal(403, 'own_dispute_after_narrowing');
}

export async function decide(
  services: Needs<'clock' | 'calendar'>,
  { trx, now, reread }: ScoreChange,
  decider: Viewer,
  { dispute, status, note = '' }: { dispute: Dispute; status: Decision; note?: string },
): Promise<Dispute> {
  const inside = { ...services, db: trx };
  await checkDecision(inside, dispute, status);

  await trx
    .updateTable('disputes')
    .set({ status, note, decided_by: decider.userId, decided_at: now })
    .where('id', '=', dispute.pid)
    .execute();
  const { kind, source, property_pid } = dispute;
  if (kind === 'false_positive' && status !== 'rejected' && isVendor(source)) {
    await reread(source, [property_pid]);
  }
  return readDispute(inside, decider, dispute.pid);
}
