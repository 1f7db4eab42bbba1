import { sql, type Expression } from 'kysely';
import {
  DISPUTE_KINDS,
  DISPUTE_STATUSES,
  type Dispute,
  type DisputeQuery,
} from '#contract/calls/disputes.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { mayDecide, type Requests } from '#server/accounts/users/second-person.ts';
import { userName } from '#server/accounts/users/user-name.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { isAmong } from '#server/api/access/hotel-rights.ts';
import { statusOn } from '#server/engine/exceptions/queries.ts';
import { readSourceNames } from '#server/engine/own-sources/names.ts';
import type { Needs } from '#server/engine/services.ts';
import { bySourceOrCriterion } from '#server/features/findings/by-names.ts';
import { hasFindingId } from '#server/features/findings/ids.ts';
import { byLabel, labelled } from '#server/platform/database/label-search.ts';
import { sortKey, page, type Searched } from '#server/platform/database/paging.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

export type Viewer = Pick<Caller, 'userId' | 'role' | 'hotels'>;
type QueryNeeds = Needs<'db' | 'clock' | 'calendar'>;

export const DISPUTES: Requests = {
  permission: 'disputes.decide',
  by: 'asked_by',
  at: 'asked_at',
  hotel: 'disputes.property_id',
};

function selectDisputes(services: QueryNeeds, viewer: Viewer) {
  const { db, clock, calendar } = services;
  const status = statusOn(calendar.dayOf(clock.now()));
  const isDecidable = sql<boolean>`(${status} = 'waiting' and ${mayDecide(services, DISPUTES, viewer)})`;
  const query = db
    .selectFrom('disputes')
    .innerJoin('properties', 'properties.id', 'property_id')
    .select(['disputes.id as pid', 'property_id as property_pid', 'name as property_name'])
    .select(['source', 'criterion', 'subject', 'detail', 'kind', 'reason', 'expires_on', 'note'])
    .select(['found_on', 'closed_on'])
    .select([userName<string>('asked_by').as('asked_by'), 'asked_at'])
    .select([userName<string | null>('decided_by').as('decided_by'), 'decided_at'])
    .select([status.as('status'), isDecidable.as('may_decide')]);
  return { query, status, isDecidable };
}

type Row = Omit<Dispute, 'asked_at' | 'decided_at'> & { asked_at: Date; decided_at: Date | null };

const toDispute = (row: Row): Dispute => ({
  ...row,
  asked_at: row.asked_at.toISOString(),
  decided_at: row.decided_at?.toISOString() ?? null,
});

export async function readDispute(services: QueryNeeds, viewer: Viewer, id: number): Promise<Dispute> {
  const row = await selectDisputes(services, viewer).query.where('disputes.id', '=', id).executeTakeFirst();
  if (!row) throw new Refusal(404, 'no_such_dispute');
  return toDispute(row);
}

const byPerson =
  (column: string): Searched =>
  (text) =>
    sql<boolean>`strpos(fold(${userName(column)}), fold(${text})) > 0`;

/** A dispute that is closed has the status `expired`, but a label of its own. */
const byStatus = (status: Expression<string>) => [
  labelled(sql`closed_on is not null`, (t) => t('disputes.closed')),
  ...DISPUTE_STATUSES.map((value) =>
    labelled(sql`(closed_on is null and ${status} = ${value})`, (t) => t(`disputes.statuses.${value}`)),
  ),
];

export async function readDisputes(services: QueryNeeds, viewer: Viewer, request: DisputeQuery) {
  const { status, isDecidable, ...selected } = selectDisputes(services, viewer);
  let query = selected.query.where(isAmong('property_id', viewer.hotels));
  if (request.status) query = query.where(status, '=', request.status);
  if (request.propertyPid) query = query.where('property_id', '=', request.propertyPid);
  if (request.may_decide !== undefined) query = query.where(isDecidable, '=', request.may_decide);

  const own = request.search ? await readSourceNames(services.db) : [];
  const { rows, total } = await page(query, request, {
    search: ['name', 'subject', 'detail', 'reason'],
    searchAlso: [
      'note',
      byPerson('asked_by'),
      byPerson('decided_by'),
      byLabel('kind', DISPUTE_KINDS, (t, kind) => t(`disputes.kinds.${kind}`)),
      ...bySourceOrCriterion(own, wordCriterion),
      (text) => hasFindingId(text, 'finding_key'),
      ...byStatus(status),
    ],
    sorts: {
      waiting_first: sql`(${status} <> 'waiting', -disputes.id)`,
      asked_at: 'asked_at',
      property_name: sortKey('name'),
      subject: sortKey('subject'),
    },
    defaultSort: 'waiting_first',
    tieBreak: ['disputes.id'],
  });
  return { disputes: rows.map(toDispute), total };
}
