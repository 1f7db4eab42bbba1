import { sql } from 'kysely';
import type { AnswerOf, QueryOf } from '#contract/call.ts';
import type { listTasks } from '#contract/calls/tasks.ts';
import { isTaskOverdue } from '#server/engine/assignments/conditions.ts';
import { readSourceNames } from '#server/engine/own-sources/names.ts';
import type { Database } from '#server/platform/database/database.ts';
import { LONGEST_WHOLE_LIST, readPage, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { isFoundBy } from './search.ts';
import { readSummaries } from './summaries.ts';
import { readTaskFindings } from './task.ts';

type ListRequest = QueryOf<typeof listTasks>;

const isAtSoldHotel = sql<boolean>`tasks.property_id in (select id from properties where status = 'sold')`;

async function selectMatching(db: Database, request: ListRequest, today: Day) {
  const { status, assignee, propertyPid, campaign, overdue, search } = request;
  let query = db.selectFrom('tasks');
  if (status) query = query.where('tasks.status', '=', status);
  if (assignee) query = query.where('tasks.assignee', '=', assignee);
  if (propertyPid) query = query.where('tasks.property_id', '=', propertyPid);
  if (campaign) query = query.where('tasks.campaign_id', '=', campaign);
  if (!propertyPid && !campaign) query = query.where(isAtSoldHotel, '=', false);
  if (overdue !== undefined) query = query.where(isTaskOverdue(today), '=', overdue);
  if (!search) return { matching: query };

  // Searched once, for both the page and the sums.
  const own = await readSourceNames(db);
  const found = await query.select('id').where(isFoundBy(search, own)).execute();
  return {
    matching: db.selectFrom('tasks').where(
      isAnyOf(
        'id',
        found.map(({ id }) => id),
      ),
    ),
  };
}

/** The open ones by due day, with those that have none last, and then the others from the one that ended last. */
const byUrgency = sql`(
  tasks.status <> 'open', case when tasks.status = 'open' then tasks.due_on end, -extract(epoch from tasks.ended_at)
)`;

/** Works out each name's key once, rather than once for each of its tasks. */
const byNameIn = (table: string, column: string) => sql`(
  (select jsonb_object_agg(id, ${sortKey('name')}) from ${sql.table(table)}) ->> ${sql.ref(column)}::text
) collate "C"`;

export async function readTasks(
  db: Database,
  request: ListRequest,
  today: Day,
): Promise<AnswerOf<typeof listTasks>> {
  const { matching } = await selectMatching(db, request, today);
  const [rows, { total, ...sums }] = await Promise.all([
    readPage(matching.select('tasks.id'), request, {
      sorts: {
        due_on: byUrgency,
        assigned_at: 'tasks.assigned_at',
        hotel: byNameIn('properties', 'tasks.property_id'),
        assignee: byNameIn('user_directory', 'tasks.assignee'),
        promised_points: 'tasks.promised_points',
      },
      defaultSort: 'due_on',
      tieBreak: ['tasks.id'],
    }),
    matching
      .select([
        sql<number>`count(*)`.as('total'),
        sql<number>`coalesce(sum(promised_points), 0)`.as('promised_points'),
        sql<number>`coalesce(sum(done_points), 0)`.as('done_points'),
        sql<number>`count(*) filter (where ${isTaskOverdue(today)})`.as('overdue'),
      ])
      .executeTakeFirstOrThrow(),
  ]);

  const ids = rows.map(({ id }) => id);
  const summaries = await readSummaries(db, ids, today);
  if (request.brief) return { tasks: summaries, total, sums };

  if (summaries.reduce((all, { counts }) => all + counts.total, 0) > LONGEST_WHOLE_LIST)
    throw new Refusal(413, 'list_too_long', { most: LONGEST_WHOLE_LIST });
  const findingsOf = await readTaskFindings(db, ids, today);
  return { tasks: summaries.map((task) => ({ ...task, findings: findingsOf(task.pid) })), total, sums };
}
