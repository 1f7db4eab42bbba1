import { sql, type InferResult } from 'kysely';
import {
  ATTESTATION_STATUSES,
  type Attestation,
  type AttestationQuery,
} from '#contract/calls/attestations.ts';
import { can } from '#contract/roles.ts';
import { mayDecide, type Requests } from '#server/accounts/users/second-person.ts';
import { userName } from '#server/accounts/users/user-name.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { isAmong } from '#server/api/access/hotel-rights.ts';
import { lastValidDay } from '#server/connectors/manual-entries/validity.ts';
import { byLabel } from '#server/platform/database/label-search.ts';
import { page, sortKey, type Searched } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { filesOfAttestation } from './files.ts';

export type Viewer = Pick<Caller, 'userId' | 'role' | 'hotels'>;
/** `db` must not be narrowed by a tag, since who else may decide rests on every user. */
export type QueryNeeds = Needs<'db' | 'clock' | 'calendar'>;

export const SUBMISSIONS: Requests = {
  permission: 'attestations.decide',
  by: 'submitted_by',
  at: 'submitted_at',
  hotel: 'attestations.property_id',
};

const IS_WAITING = sql<boolean>`attestations.status = 'waiting'`;

export const isDecidable = (services: QueryNeeds, viewer: Pick<Viewer, 'userId' | 'role'>) =>
  sql<boolean>`(${IS_WAITING} and ${mayDecide(services, SUBMISSIONS, viewer)})`;

/** A new validity gives what stands another end. */
const PRESENT_END = sql<Day | null>`case
  when manual_toggles.attestation_id is null then attestations.valid_until else manual_toggles.valid_until end`;

const selectAttestations = (services: QueryNeeds, viewer: Viewer) =>
  services.db
    .selectFrom('attestations')
    .innerJoin('properties', 'properties.id', 'attestations.property_id')
    .leftJoin('manual_groups', 'manual_groups.id', 'attestations.group_id')
    .leftJoin('manual_toggles', 'manual_toggles.attestation_id', 'attestations.id')
    .select([
      'attestations.id as pid',
      'attestations.property_id as property_pid',
      'properties.name as property_name',
    ])
    .select(['attestations.group_id as group_pid', 'quest_id as quest_pid', 'attestations.name'])
    .select(['attestations.status', 'note', 'reason', 'submitted_at', 'decided_at', 'validity_days'])
    .select([userName<string>('submitted_by').as('submitted_by'), 'submitted_by as submitter'])
    .select([userName<string | null>('decided_by').as('decided_by'), 'decided_by as decider'])
    .select([filesOfAttestation.as('files'), PRESENT_END.as('valid_until')])
    .select(isDecidable(services, viewer).as('may_decide'))
    .where(isAmong('attestations.property_id', viewer.hotels));

type Row = InferResult<ReturnType<typeof selectAttestations>>[number];

function toAttestation(calendar: Calendar, { userId, role }: Viewer, row: Row): Attestation {
  const { submitter, decider, validity_days, ...fields } = row;
  const isWaiting = row.status === 'waiting';
  return {
    ...fields,
    submitted_at: row.submitted_at.toISOString(),
    decided_at: row.decided_at?.toISOString() ?? null,
    valid_until: isWaiting ? lastValidDay(calendar.dayOf(row.submitted_at), validity_days) : row.valid_until,
    is_self_approved: row.status === 'approved' && decider === submitter,
    may_withdraw: isWaiting && submitter === userId && can(role, 'attestations.submit'),
  };
}

/** Those of `ids` that are at the viewer's hotels. */
export async function readAttestationsById(services: QueryNeeds, viewer: Viewer, ids: number[]) {
  const rows = await selectAttestations(services, viewer).where(isAnyOf('attestations.id', ids)).execute();
  return new Map(rows.map((row) => [row.pid, toAttestation(services.calendar, viewer, row)]));
}

export async function readAttestation(
  services: QueryNeeds,
  viewer: Viewer,
  id: number,
): Promise<Attestation> {
  const attestation = (await readAttestationsById(services, viewer, [id])).get(id);
  if (!attestation) throw new Refusal(404, 'no_such_attestation');
  return attestation;
}

const byPerson =
  (column: string): Searched =>
  (text) =>
    sql<boolean>`strpos(fold(${userName(column)}), fold(${text})) > 0`;

/** A sold hotel's are listed only when it is asked for. */
export async function readAttestations(services: QueryNeeds, viewer: Viewer, request: AttestationQuery) {
  const { propertyPid, group_pid, quest_pid, status, may_decide } = request;
  let query = selectAttestations(services, viewer);
  query = propertyPid
    ? query.where('properties.id', '=', propertyPid)
    : query.where('properties.status', '<>', 'sold');
  if (group_pid) query = query.where('attestations.group_id', '=', group_pid);
  if (quest_pid) query = query.where('quest_id', '=', quest_pid);
  if (status) query = query.where('attestations.status', '=', status);
  if (may_decide !== undefined) query = query.where(isDecidable(services, viewer), '=', may_decide);

  const { rows, total } = await page(query, request, {
    search: ['attestations.name', 'properties.name', 'note'],
    searchAlso: [
      'reason',
      byPerson('submitted_by'),
      byPerson('decided_by'),
      byLabel('attestations.status', ATTESTATION_STATUSES, (t, value) => t(`attestations.statuses.${value}`)),
    ],
    sorts: {
      waiting_first: sql`(not ${IS_WAITING}, -extract(epoch from submitted_at), -attestations.id)`,
      submitted_at: 'submitted_at',
      name: sortKey('attestations.name'),
      property_name: sortKey('properties.name'),
    },
    defaultSort: 'waiting_first',
    tieBreak: ['attestations.id'],
  });
  return { attestations: rows.map((row) => toAttestation(services.calendar, viewer, row)), total };
}
