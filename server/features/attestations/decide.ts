import type { Attestation, Verdict } from '#contract/calls/attestations.ts';
import { hasOtherDecider } from '#server/accounts/users/second-person.ts';
import { selectTicked, setToggles } from '#server/connectors/manual-entries/toggles.ts';
import { hasExpired } from '#server/connectors/manual-entries/validity.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import { setDone } from '#server/features/quests/changes.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { attestationDecided } from './events.ts';
import { readAttestation, SUBMISSIONS, type QueryNeeds } from './queries.ts';
import { auditEventOf, type Actor } from './requests.ts';

async function checkVerdict(services: QueryNeeds, attestation: Attestation, { status, reason }: Verdict) {
  const { db, clock, calendar } = services;
  if (attestation.status !== 'waiting') throw new Refusal(409, 'attestation_not_waiting');
  if (!attestation.may_decide) {
    const { isAwaited } = await db
      .selectFrom('attestations')
      .select(hasOtherDecider(services, SUBMISSIONS).as('isAwaited'))
      .where('id', '=', attestation.pid)
      .executeTakeFirstOrThrow();
    throw new Refusal(403, isAwaited ? 'own_attestation' : 'own_attestation_after_narrowing');
  }
  if (status === 'rejected' && !reason) throw new Refusal(400, 'rejection_needs_reason');
  if (status === 'approved' && hasExpired(attestation.valid_until, calendar.dayOf(clock.now())))
    throw new Refusal(409, 'attestation_outdated');
}

/** Switches its group on, unless a tick by hand that came after it already lasts longer. */
async function putInForce(
  change: ScoreChange,
  attestation: Attestation,
  groupId: number,
  submitterId: number,
) {
  const { pid, property_pid: hotelId, valid_until: validUntil, name, files } = attestation;
  const group = change.trx.selectFrom('manual_groups').select('asks_evidence').where('id', '=', groupId);
  // The group may have begun to ask while this waited.
  if (files.length === 0 && (await group.executeTakeFirstOrThrow()).asks_evidence)
    throw new Refusal(409, 'attestation_lacks_evidence', { name });

  const setAt = new Date(attestation.submitted_at);
  const longer = selectTicked(change.trx)
    .where('property_id', '=', hotelId)
    .where('group_id', '=', groupId)
    .where('valid_until', '>', validUntil);
  if (await longer.executeTakeFirst()) return;
  await setToggles(
    change,
    [{ hotelId, groupId, isOn: true, validUntil, attestationId: pid, setAt }],
    submitterId,
  );
}

/** Of two people who decide at once, the second finds under the scores' lock that it no longer waits. */
export const decide = (actor: Actor & Needs<'scores' | 'events'>, id: number, verdict: Verdict) =>
  actor.scores.change(async (change): Promise<Attestation> => {
    const { calendar, caller, audit, events } = actor;
    const { trx, now } = change;
    const within = { ...actor, db: trx };
    const before = await readAttestation(within, caller, id);
    await checkVerdict(within, before, verdict);

    const { status, reason = '' } = verdict;
    const valid_until = status === 'approved' ? before.valid_until : null;
    const { submitted_by } = await trx
      .updateTable('attestations')
      .set({ status, reason, valid_until, decided_by: caller.userId, decided_at: now })
      .where('id', '=', id)
      .returning('submitted_by')
      .executeTakeFirstOrThrow();
    if (status === 'approved') {
      const { group_pid, quest_pid, property_pid } = before;
      if (group_pid) await putInForce(change, before, group_pid, submitted_by);
      if (quest_pid)
        await setDone(change, calendar, { questId: quest_pid, hotels: [property_pid], isDone: true });
    }

    const after = await readAttestation(within, caller, id);
    await audit.record(trx, { action: `attestation-${status}`, ...auditEventOf(after, before) });
    await events.emit(trx, attestationDecided, { attestationId: id });
    return after;
  });
