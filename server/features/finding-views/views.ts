import { sql } from 'kysely';
import type { BodyOf } from '#contract/call.ts';
import { MOST_SAVED_VIEWS, type saveView } from '#contract/calls/finding-views.ts';
import { parseFindingView } from '#contract/finding-view.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

const FIELDS = ['id as pid', 'name', 'query'] as const;

const viewsOf = (db: Database, userId: number) =>
  db.selectFrom('finding_views').select(FIELDS).where('user_id', '=', userId);

export const readViews = (db: Database, userId: number) =>
  viewsOf(db, userId).orderBy(sortKey('name')).execute();

/** Gives the stored view, and the one that it replaced. */
export async function storeView(
  trx: Transaction,
  userId: number,
  { name, query, replace }: BodyOf<typeof saveView, 'sent'>,
) {
  const { fault } = parseFindingView(query);
  if (fault !== undefined) throw new Refusal(400, 'unreadable_view', { parameter: fault });

  await advisoryLock(trx, `finding-views:${userId}`);
  const replaced = await viewsOf(trx, userId)
    .where(sql<boolean>`lower(name) = lower(${name})`)
    .executeTakeFirst();
  if (replaced && !replace) throw new Refusal(409, 'view_name_taken', { name: replaced.name });
  if (!replaced && (await viewsOf(trx, userId).execute()).length >= MOST_SAVED_VIEWS)
    throw new Refusal(409, 'too_many_views', { most: MOST_SAVED_VIEWS });

  const write = replaced
    ? trx.updateTable('finding_views').set({ name, query }).where('id', '=', replaced.pid).returning(FIELDS)
    : trx.insertInto('finding_views').values({ user_id: userId, name, query }).returning(FIELDS);
  return { view: await write.executeTakeFirstOrThrow(), replaced };
}

export async function removeView(trx: Transaction, userId: number, pid: number) {
  const removed = await trx
    .deleteFrom('finding_views')
    .where('id', '=', pid)
    .where('user_id', '=', userId)
    .returning(FIELDS)
    .executeTakeFirst();
  if (!removed) throw new Refusal(404, 'no_such_view');
  return removed;
}
