import type { Selectable } from 'kysely';
import { createToken, listTokens, revokeToken, type TokenRecord } from '#contract/calls/tokens.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { requireSession } from '#server/api/access/guard.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import type { Tables } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { SignInRules } from '#server/platform/settings/settings.ts';
import { requirePushSource } from './push-source.ts';
import { hasEnded, lifeEndOf } from './session-end.ts';
import { isLiveAt, issueToken } from './tokens.ts';

type TokenRow = Selectable<Tables['tokens']> & { source_name?: string | null };

const toRecord = (row: TokenRow, caller: Caller, rules: SignInRules): TokenRecord => ({
  pid: row.id,
  kind: row.kind,
  name: row.name,
  read_only: row.read_only,
  ...(row.push_source_id && { push_source: { pid: row.push_source_id, name: row.source_name ?? '' } }),
  is_current: row.id === caller.token.id,
  created_at: row.created_at.toISOString(),
  last_used_at: row.last_used_at?.toISOString() ?? null,
  expires_at: lifeEndOf(row, rules).toISOString(),
});

export default defineModule({
  features: ['tokens'],
  routes: ({ clock, settings: { signIn: rules } }) => [
    route(listTokens, async ({ db, caller }) => {
      const rows = await db
        .selectFrom('tokens')
        .leftJoin('own_sources', 'own_sources.id', 'push_source_id')
        .selectAll('tokens')
        .select('own_sources.name as source_name')
        .where('user_id', '=', caller.userId)
        .where(isLiveAt(clock.now()))
        .orderBy('tokens.id', 'desc')
        .execute();
      const live = rows.filter((row) => !hasEnded(row, rules, clock.now()));
      return { tokens: live.map((row) => toRecord(row, caller, rules)) };
    }),

    route(createToken, ({ db, caller, body, audit }) =>
      db.transaction().execute(async (trx) => {
        requireSession(caller, rules);
        const { name, expires_in_days: lifeInDays, read_only: readOnly, push_source: pushSource } = body;
        if (pushSource && readOnly) throw new Refusal(400, 'push_token_read_only');
        const source = pushSource ? await requirePushSource(trx, caller, pushSource) : undefined;
        const request = {
          userId: caller.userId,
          kind: 'api',
          name,
          lifeInDays,
          readOnly,
          pushSource,
        } as const;
        const { token, row } = await issueToken({ db: trx, clock }, request);
        const record = toRecord({ ...row, source_name: source?.name }, caller, rules);
        await audit.record(trx, { action: 'token-created', hotels: [], after: record });
        return { token, record };
      }),
    ),

    route(revokeToken, ({ db, caller, params, audit }) =>
      db.transaction().execute(async (trx) => {
        const revoked = await trx
          .deleteFrom('tokens')
          .where('id', '=', params.pid)
          .where('user_id', '=', caller.userId)
          .returning(['name', 'kind'])
          .executeTakeFirst();
        if (!revoked) throw new Refusal(404, 'no_such_token');
        await audit.record(trx, { action: 'token-revoked', hotels: [], before: revoked });
      }),
    ),
  ],
});
