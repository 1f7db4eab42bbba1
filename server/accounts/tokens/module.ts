import type { Selectable } from 'kysely';
import { createToken, listTokens, revokeToken, type TokenRecord } from '#contract/calls/tokens.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import type { Tables } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { issueToken } from './tokens.ts';

const toRecord = (row: Selectable<Tables['tokens']>, caller: Caller): TokenRecord => ({
  pid: row.id,
  kind: row.kind,
  name: row.name,
  read_only: row.read_only,
  is_current: row.id === caller.token.id,
  created_at: row.created_at.toISOString(),
  last_used_at: row.last_used_at?.toISOString() ?? null,
  expires_at: row.expires_at.toISOString(),
});

export default defineModule({
  features: ['tokens'],
  routes: ({ db, clock }) => [
    route(listTokens, async ({ caller }) => {
      const rows = await db
        .selectFrom('tokens')
        .selectAll()
        .where('user_id', '=', caller.userId)
        .where('expires_at', '>', clock.now())
        .orderBy('id', 'desc')
        .execute();
      return { tokens: rows.map((row) => toRecord(row, caller)) };
    }),

    route(
      createToken,
      async ({ caller, body }) => {
        const { name, expires_in_days: lifeInDays, read_only: readOnly } = body;
        const request = { userId: caller.userId, kind: 'api', name, lifeInDays, readOnly } as const;
        const { token, row } = await issueToken({ db, clock }, request);
        return { token, record: toRecord(row, caller) };
      },
      { action: 'token-created', result: ({ record }) => record },
    ),

    route(
      revokeToken,
      async ({ caller, params }) => {
        const revoked = await db
          .deleteFrom('tokens')
          .where('id', '=', params.pid)
          .where('user_id', '=', caller.userId)
          .returning('id')
          .executeTakeFirst();
        if (!revoked) throw new Refusal(404, 'no_such_token');
      },
      {
        action: 'token-revoked',
        state: ({ params }) =>
          db.selectFrom('tokens').select(['name', 'kind']).where('id', '=', params.pid).executeTakeFirst(),
      },
    ),
  ],
});
