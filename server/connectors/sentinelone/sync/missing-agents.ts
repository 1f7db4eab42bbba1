// A finding's key holds the time that its fault began. That is remembered for an agent that goes missing, so that its
// disputes still apply when it comes back.
import { sql } from 'kysely';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { AGENT_HISTORY } from '../tables.ts';
import type { StagedAgents } from './agents.ts';
import type { Step } from './read-list.ts';

const REMEMBERED_DAYS = 30;

export async function noteMissingAgents(
  trx: Transaction,
  { liveGeneration, now }: Step,
  { goneIds, returnedIds }: Pick<StagedAgents, 'goneIds' | 'returnedIds'>,
) {
  const forgetBefore = new Date(now.getTime() - REMEMBERED_DAYS * DAY_MS);
  await trx
    .deleteFrom('sentinelone_missing_agents')
    .where((where) => where.or([where('missing_since', '<', forgetBefore), isAnyOf('id', returnedIds)]))
    .execute();
  await trx
    .insertInto('sentinelone_missing_agents')
    .columns([...AGENT_HISTORY, 'missing_since'])
    .expression(
      trx
        .selectFrom('sentinelone_agents')
        .select([...AGENT_HISTORY, sql`${now}::timestamptz`.as('missing_since')])
        .where('generation', '=', liveGeneration)
        .where(isAnyOf('id', goneIds)),
    )
    .execute();
}
