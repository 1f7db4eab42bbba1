import type { SessionTime } from '#contract/calls/session.ts';
import { endOf, lifeEndOf } from '#server/accounts/tokens/session-end.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';

export async function readSessionTime(
  { db, clock, settings }: Needs<'db' | 'clock' | 'settings'>,
  caller: Caller,
): Promise<SessionTime> {
  const token = await db
    .selectFrom('tokens')
    .selectAll()
    .where('id', '=', caller.token.id)
    .executeTakeFirst();
  if (!token) throw new Refusal(401, 'not_signed_in');
  const end = endOf(token, settings.signIn);
  return {
    user_pid: caller.userId,
    seconds_left: Math.floor((end.getTime() - clock.now().getTime()) / 1000),
    ends_by: end < lifeEndOf(token, settings.signIn) ? 'idleness' : 'age',
  };
}
