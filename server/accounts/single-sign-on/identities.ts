import type { Database } from '#server/platform/database/database.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Identity } from './provider.ts';

const users = (db: Database) =>
  db
    .selectFrom('users')
    .select(['users.id', 'users.email', 'users.is_active'])
    .where('deleted_at', 'is', null);

const boundUser = (db: Database, { issuer, subject }: Identity) =>
  users(db)
    .innerJoin('sign_on_identities', 'user_id', 'users.id')
    .where('issuer', '=', issuer)
    .where('subject', '=', subject)
    .executeTakeFirst();

async function bindByEmail(db: Database, identity: Identity) {
  const { issuer, subject, email } = identity;
  if (email === null) throw new Failure('sso_email_unverified');
  const user = await users(db).where('email', '=', email).executeTakeFirst();
  if (!user?.is_active) return user;

  // A deleted user's row stays, but no longer keeps the identity from a new account.
  await db
    .deleteFrom('sign_on_identities')
    .where('issuer', '=', issuer)
    .where('subject', '=', subject)
    .where('user_id', 'in', db.selectFrom('users').select('id').where('deleted_at', 'is not', null))
    .execute();
  await db
    .insertInto('sign_on_identities')
    .values({ issuer, subject, user_id: user.id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();

  const bound = await boundUser(db, identity);
  if (!bound) throw new Failure('sso_other_identity');
  return bound;
}

/** The enabled user that an identity stands for. Signing on never creates one. */
export async function userFor(db: Database, identity: Identity): Promise<{ id: number; email: string }> {
  const user = (await boundUser(db, identity)) ?? (await bindByEmail(db, identity));
  if (!user?.is_active) throw new Failure('sso_no_account');
  return user;
}
