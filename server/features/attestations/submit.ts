import type { Attestation, Submission } from '#contract/calls/attestations.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { allDuties } from './duties.ts';
import { readAttestation } from './queries.ts';
import { auditEventOf, lockUnsoldHotel, type Actor } from './requests.ts';
import { attachUploads } from './uploads.ts';

/** The duty that a submission is about, if it can take one. */
async function findOpenDuty(trx: Transaction, hotelId: number, submission: Submission, today: Day) {
  const { group_pid, quest_pid, file_pids = [] } = submission;
  const pid = group_pid ?? quest_pid;
  if (!pid || (group_pid && quest_pid)) throw new Refusal(400, 'attestation_needs_subject');

  const duty = await trx
    .selectFrom(allDuties(today).as('duties'))
    .select(['name', 'state', 'asks_evidence'])
    .where('property_pid', '=', hotelId)
    .where(group_pid ? 'group_pid' : 'quest_pid', '=', pid)
    .executeTakeFirst();
  if (!duty) throw new Refusal(404, group_pid ? 'group_takes_no_attestation' : 'quest_takes_no_attestation');

  const { name, state, asks_evidence } = duty;
  if (state === 'not_applicable') throw new Refusal(409, 'attestation_not_applicable', { name });
  if (state === 'waiting') throw new Refusal(409, 'attestation_already_waiting', { name });
  if (state === 'valid' && quest_pid) throw new Refusal(409, 'quest_already_done', { name });
  if (asks_evidence && file_pids.length === 0) throw new Refusal(400, 'attestation_needs_evidence', { name });
  return duty;
}

/** Submitting changes no score. It takes the scores' lock all the same, under which duties change and decisions are made. */
export const submit = (actor: Actor, hotelId: number, submission: Submission) =>
  actor.db.transaction().execute(async (trx): Promise<Attestation> => {
    const { clock, calendar, caller, audit } = actor;
    await advisoryLock(trx, 'scores');
    await lockUnsoldHotel(trx, hotelId);
    const now = clock.now();
    const { name } = await findOpenDuty(trx, hotelId, submission, calendar.dayOf(now));

    const row = await trx
      .insertInto('attestations')
      .values({
        property_id: hotelId,
        group_id: submission.group_pid,
        quest_id: submission.quest_pid,
        name,
        note: submission.note ?? '',
        status: 'waiting',
        submitted_by: caller.userId,
        submitted_at: now,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await attachUploads(trx, row, submission.file_pids ?? []);

    const attestation = await readAttestation({ ...actor, db: trx }, caller, row.id);
    await audit.record(trx, { action: 'attestation-submitted', ...auditEventOf(attestation) });
    return attestation;
  });

export const withdraw = (actor: Actor, id: number) =>
  actor.db.transaction().execute(async (trx): Promise<Attestation> => {
    const { clock, caller, audit } = actor;
    await advisoryLock(trx, 'scores');
    const before = await readAttestation({ ...actor, db: trx }, caller, id);
    if (before.status !== 'waiting') throw new Refusal(409, 'attestation_not_waiting');
    if (!before.may_withdraw) throw new Refusal(403, 'not_your_attestation');

    await trx
      .updateTable('attestations')
      .set({ status: 'withdrawn', decided_by: caller.userId, decided_at: clock.now() })
      .where('id', '=', id)
      .execute();
    const after = await readAttestation({ ...actor, db: trx }, caller, id);
    await audit.record(trx, { action: 'attestation-withdrawn', ...auditEventOf(after, before) });
    return after;
  });
