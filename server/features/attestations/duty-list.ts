import { sql } from 'kysely';
import {
  DUTY_STATES,
  TO_DO_STATES,
  type Duty,
  type DutyQuery,
  type DutyState,
} from '#contract/calls/attestations.ts';
import { can } from '#contract/roles.ts';
import { userName } from '#server/accounts/users/user-name.ts';
import { isAmong } from '#server/api/access/hotel-rights.ts';
import type { Database } from '#server/platform/database/database.ts';
import { byLabel } from '#server/platform/database/label-search.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { allDuties } from './duties.ts';
import { readAttestationsById, type QueryNeeds, type Viewer } from './queries.ts';

function selectDuties({ db, clock, calendar }: QueryNeeds, viewer: Viewer, request: DutyQuery) {
  const { propertyPid, group_pid, quest_pid, kind } = request;
  let query = db
    .selectFrom(allDuties(calendar.dayOf(clock.now())).as('duties'))
    .where(isAmong('property_pid', viewer.hotels));
  if (propertyPid) query = query.where('property_pid', '=', propertyPid);
  if (group_pid) query = query.where('group_pid', '=', group_pid);
  if (quest_pid) query = query.where('quest_pid', '=', quest_pid);
  return kind ? query.where(`${kind}_pid`, 'is not', null) : query;
}

async function countByState(duties: ReturnType<typeof selectDuties>) {
  const rows = await duties
    .select(['state', sql<number>`count(*)`.as('count')])
    .groupBy('state')
    .execute();
  const counts = DUTY_STATES.map((state) => [state, rows.find((row) => row.state === state)?.count ?? 0]);
  return Object.fromEntries(counts) as Record<DutyState, number>;
}

async function readExemptionsById(db: Database, ids: number[]) {
  const rows = await db
    .selectFrom('manual_exemptions')
    .select(['id', 'reason', 'started_at', userName<string>('started_by').as('by')])
    .where(isAnyOf('id', ids))
    .execute();
  return new Map(
    rows.map(({ id, reason, by, started_at }) => [id, { reason, by, at: started_at.toISOString() }]),
  );
}

/** A quest is done once, where a group can be renewed at any time. */
const isOpenToSubmission = ({ state, quest_pid }: Pick<Duty, 'state' | 'quest_pid'>) =>
  state !== 'waiting' && state !== 'not_applicable' && (quest_pid === null || state !== 'valid');

export async function readDuties(services: QueryNeeds, viewer: Viewer, request: DutyQuery) {
  const all = selectDuties(services, viewer, request);
  const states = request.state === 'to_do' ? TO_DO_STATES : request.state && [request.state];
  const { rows, total } = await page(
    (states ? all.where(isAnyOf('state', states)) : all).selectAll(),
    request,
    {
      search: ['name', 'property_name'],
      searchAlso: [
        'description',
        byLabel('state', DUTY_STATES, (t, state) => t(`attestations.states.${state}`)),
      ],
      sorts: {
        pressing: sql`(array_position(${DUTY_STATES}::text[], state), valid_until)`,
        name: sortKey('name'),
        property_name: sortKey('property_name'),
        valid_until: 'valid_until',
      },
      defaultSort: 'pressing',
      tieBreak: [sortKey('property_name'), 'property_pid', 'group_pid', 'quest_pid'],
      isCostly: true,
    },
  );

  const latest = await readAttestationsById(
    services,
    viewer,
    rows.flatMap((row) => row.latest_id ?? []),
  );
  const exemptions = await readExemptionsById(
    services.db,
    rows.flatMap((row) => row.exemption_id ?? []),
  );
  const duties = rows.map(({ latest_id, exemption_id, ...row }): Duty => ({
    ...row,
    latest: latest.get(latest_id ?? 0) ?? null,
    not_applicable: exemptions.get(exemption_id ?? 0) ?? null,
    may_submit: can(viewer.role, 'attestations.submit') && isOpenToSubmission(row),
  }));
  return { duties, total, counts: await countByState(all) };
}
