import { sql } from 'kysely';
import type { Dispute, DisputeQuery } from '#contract/calls/disputes.ts';
import { withinRights, type Caller } from '#server/api/access/caller.ts';
import { statusOn } from '#server/engine/exceptions/queries.ts';
import type { Needs } from '#server/engine/services.ts';
import { folded, page } from '#server/platform/database/paging.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

export type Viewer = Pick<Caller, 'userId' | 'isAdmin' | 'hotels'>;
type QueryNeeds = Needs<'db' | 'clock' | 'calendar'>;

const nameOf = <Name>(column: string) => sql<Name>`(
  select coalesce(nullif(trim(firstname || ' ' || lastname), ''), email) from users
  where users.id = ${sql.ref(column)}
)`;

/** An admin with no right to the hotel cannot see the dispute, so waiting for them would be for ever. */
const hasSecondAdmin = sql<boolean>`exists (
  select from users where is_admin and is_active and deleted_at is null and users.id <> asked_by
    and (has_all_hotels or exists (
      select from user_hotels where user_id = users.id and user_hotels.property_id = disputes.property_id
    ))
)`;

function selectDisputes({ db, clock, calendar }: QueryNeeds, viewer: Viewer) {
  const status = statusOn(calendar.dayOf(clock.now()));
  const mayDecide = sql<boolean>`(
    ${viewer.isAdmin} and ${status} = 'waiting' and (asked_by <> ${viewer.userId} or not ${hasSecondAdmin})
  )`;
  const query = db
    .selectFrom('disputes')
    .innerJoin('properties', 'properties.id', 'property_id')
    .select(['disputes.id as pid', 'property_id as property_pid', 'name as property_name'])
    .select(['source', 'criterion', 'subject', 'detail', 'kind', 'reason', 'expires_on', 'note'])
    .select([nameOf<string>('asked_by').as('asked_by'), 'asked_at'])
    .select([nameOf<string | null>('decided_by').as('decided_by'), 'decided_at'])
    .select([status.as('status'), mayDecide.as('may_decide')])
    .where(withinRights(viewer, 'property_id'));
  return { query, status };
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

export async function readDisputes(services: QueryNeeds, viewer: Viewer, request: DisputeQuery) {
  const { status, ...selected } = selectDisputes(services, viewer);
  let { query } = selected;
  if (request.status) query = query.where(status, '=', request.status);
  if (request.propertyPid) query = query.where('property_id', '=', request.propertyPid);

  const { rows, total } = await page(query, request, {
    search: ['name', 'subject', 'detail', 'reason'],
    sorts: {
      waiting_first: sql`(${status} <> 'waiting', -disputes.id)`,
      asked_at: 'asked_at',
      property_name: folded('name'),
      subject: folded('subject'),
    },
    defaultSort: 'waiting_first',
    tieBreak: ['disputes.id'],
  });
  return { disputes: rows.map(toDispute), total };
}
