import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import type { Language } from '#contract/fields.ts';
import { saveSignInLanguage } from '#server/accounts/users/language.ts';
import type { Needs } from '#server/platform/services.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';

export const CODE_LIFE_MINUTES = 10;
const CODE_DIGITS = 6;
const ALLOWED_TRIES = 5;

type CodeNeeds = Needs<'db' | 'clock' | 'vault'>;

const hashOf = ({ vault }: CodeNeeds, userId: number, code: string) =>
  vault.fingerprint(`code ${userId} ${code}`);

/** Makes a code, which replaces the user's earlier one. */
export async function issueCode(
  services: CodeNeeds,
  userId: number,
  language: Language | null,
): Promise<string> {
  const code = String(randomInt(10 ** CODE_DIGITS)).padStart(CODE_DIGITS, '0');
  const fresh = {
    hash: hashOf(services, userId, code),
    tries: 0,
    language,
    expires_at: new Date(services.clock.now().getTime() + CODE_LIFE_MINUTES * MINUTE_MS),
  };
  await services.db
    .insertInto('sign_in_codes')
    .values({ user_id: userId, ...fresh })
    .onConflict((conflict) => conflict.column('user_id').doUpdateSet(fresh))
    .execute();
  return code;
}

/** True once for the right code. A try is counted before it is judged, so that parallel guesses gain nothing. */
export async function redeemCode(services: CodeNeeds, userId: number, code: string): Promise<boolean> {
  const { db, clock } = services;
  const counted = await db
    .updateTable('sign_in_codes')
    .set({ tries: sql`tries + 1` })
    .where('user_id', '=', userId)
    .where('tries', '<', ALLOWED_TRIES)
    .where('expires_at', '>', clock.now())
    .returning('user_id')
    .executeTakeFirst();
  if (!counted) return false;

  const used = await db
    .deleteFrom('sign_in_codes')
    .where('user_id', '=', userId)
    .where('hash', '=', hashOf(services, userId, code))
    .returning('language')
    .executeTakeFirst();
  if (used?.language) await saveSignInLanguage(db, userId, used.language);
  return used !== undefined;
}
