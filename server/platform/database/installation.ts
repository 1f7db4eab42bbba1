import type { Generated } from 'kysely';
import type { Problem } from '#contract/problem.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Database, Json } from './database.ts';

interface Installation {
  is_demo: boolean;
  key_check: string;
  created_at: Date;
}

declare module './database.ts' {
  interface Tables {
    installation: Installation & {
      data_version: Generated<number>;
      has_leagues: Generated<boolean>;
      backup_problem: Json<Problem | null>;
      backup_failed_at: Date | null;
      clock_seen_at: Date | null;
      leapt_from: Date | null;
      leapt_to: Date | null;
    };
  }
}

export const findInstallation = (db: Database) =>
  db.selectFrom('installation').selectAll().executeTakeFirst();

/** Marks a new database. Refuses an existing one of the other kind, or encrypted with another key. */
export async function claimInstallation(db: Database, expected: Installation): Promise<void> {
  await db
    .insertInto('installation')
    .values(expected)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const found = await findInstallation(db);

  if (found?.is_demo !== expected.is_demo) {
    throw expected.is_demo ? new Failure('database_is_not_demo') : new Failure('database_is_demo');
  }
  if (found.key_check !== expected.key_check) throw new Failure('wrong_secret_key');
}
