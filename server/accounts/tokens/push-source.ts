import { importOwnResults } from '#contract/calls/own-imports.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { requirePermission } from '#server/api/access/guard.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** The source that a new token is to be limited to. Only someone who may import into it can hand that on. */
export async function requirePushSource(db: Database, caller: Caller, pid: number) {
  requirePermission(caller, importOwnResults.permission);
  const source = await db
    .selectFrom('own_sources')
    .select('name')
    .where('id', '=', pid)
    .where('is_deleted', '=', false)
    .executeTakeFirst();
  if (!source) throw new Refusal(404, 'no_such_source');
  return source;
}
