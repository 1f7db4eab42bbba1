import {
  readPastAttestations,
  readPastExemptions,
  readPastTicks,
  type PastAttestation,
  type PastExemption,
  type PastTick,
} from '#server/features/attestations/history.ts';
import { csvByHotel, personColumns } from './names.ts';
import type { Columns, PackFile, PackScope } from './pack-file.ts';

const atHotel = ({ from, to }: PackScope, hotelId: number) => ({ first: from, last: to, hotels: [hotelId] });

/** Less any that were submitted while an unfinished period's pack was being made, whose files it lacks. */
export async function attestationsAt(scope: PackScope, hotelId: number): Promise<PastAttestation[]> {
  const attestations = await readPastAttestations(scope, atHotel(scope, hotelId));
  return attestations.filter(({ submittedAt }) => submittedAt <= scope.end);
}

export function attestationsFile(scope: PackScope): PackFile {
  const columns: Columns<PastAttestation> = {
    pid: (row) => row.id,
    group_pid: (row) => row.groupId,
    quest_pid: (row) => row.questId,
    name: (row) => row.name,
    status: (row) => row.status,
    valid_until: (row) => row.validUntil,
    note: (row) => row.note,
    files: (row) => row.files.length,
    ...personColumns<PastAttestation>(scope, 'submitted_by', (row) => row.submittedBy),
    submitted_at: (row) => row.submittedAt,
    ...personColumns<PastAttestation>(scope, 'decided_by', (row) => row.decidedBy),
    decided_at: (row) => row.decidedAt,
    decision_reason: (row) => row.reason,
    self_approved: (row) => (row.status === 'approved' ? row.decidedBy === row.submittedBy : null),
  };
  return csvByHotel(scope, 'attestations.csv', columns, (hotelId) => attestationsAt(scope, hotelId));
}

/** As at the period's end, or when the group was deleted. */
const readGroupNames = ({ db, end }: PackScope) =>
  db
    .selectFrom('manual_group_versions')
    .distinctOn('group_id')
    .select(['group_id', 'name', 'template'])
    .where('at', '<=', end)
    .orderBy('group_id')
    .orderBy('id', 'desc')
    .execute();

/** Expiry ends no spell, so an empty `ended_at` does not mean that a tick still counted. */
function statusOf({ endedAt, validUntil }: PastTick, { calendar, to }: PackScope) {
  if (validUntil !== null && validUntil < (endedAt ? calendar.dayOf(endedAt) : to)) return 'expired';
  return endedAt ? 'ended' : 'in_force';
}

/** Each spell during which a manual group was on, by hand or by an attestation. */
export async function ticksFile(scope: PackScope): Promise<PackFile> {
  const groups = await readGroupNames(scope);
  const groupOf = new Map(groups.map((group) => [group.group_id, group]));
  const columns: Columns<PastTick> = {
    group_pid: (row) => row.groupId,
    group_name: (row) => groupOf.get(row.groupId)?.name,
    template: (row) => groupOf.get(row.groupId)?.template,
    status: (row) => statusOf(row, scope),
    by_hand: (row) => row.attestationId === null,
    attestation_pid: (row) => row.attestationId,
    ...personColumns<PastTick>(scope, 'set_by', (row) => row.setBy),
    set_at: (row) => row.setAt,
    valid_until: (row) => row.validUntil,
    started_at: (row) => row.startedAt,
    ended_at: (row) => row.endedAt,
  };
  return csvByHotel(scope, 'ticks.csv', columns, (hotelId) => readPastTicks(scope, atHotel(scope, hotelId)));
}

export function notApplicableFile(scope: PackScope): PackFile {
  const columns: Columns<PastExemption> = {
    group_pid: (row) => row.groupId,
    group_name: (row) => row.name,
    reason: (row) => row.reason,
    ...personColumns<PastExemption>(scope, 'started_by', (row) => row.startedBy),
    started_at: (row) => row.startedAt,
    ...personColumns<PastExemption>(scope, 'ended_by', (row) => row.endedBy),
    ended_at: (row) => row.endedAt,
  };
  return csvByHotel(scope, 'not-applicable.csv', columns, (hotelId) =>
    readPastExemptions(scope, atHotel(scope, hotelId)),
  );
}
