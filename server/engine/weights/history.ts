// Who changed the weights, when and why, and which weights each day used.
import { sql } from 'kysely';
import type { Database } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import type { VersionedModel } from './models.ts';

interface Days {
  from: Day;
  to: Day;
}

/** Every version, as `made`, with the fields of its note. */
export const weightNotes = (db: Database) =>
  db
    .selectFrom('scoring_models as made')
    .leftJoin('user_directory', 'user_directory.id', 'author_id')
    .select(['made.version', 'made.created_at as at', 'origin', 'name as author', 'reason', 'undoes']);

/** Null for the first version. */
export const modelBefore = sql<ScoringModel | null>`(
  select model from scoring_models where version = made.version - 1
)`.as('before');

export const toNote = <Row extends { at: Date }>({ at, ...row }: Row) => ({ ...row, at: at.toISOString() });

/** The versions that these days' records were scored with, oldest first, each with its first and last such day. */
export function readVersionsInForce(db: Database, { from, to }: Days): Promise<(VersionedModel & Days)[]> {
  const used = db
    .selectFrom('daily_records')
    .select(['model_version', sql<Day>`min(day)`.as('from'), sql<Day>`max(day)`.as('to')])
    .where('day', '>=', from)
    .where('day', '<=', to)
    .groupBy('model_version');
  return db
    .selectFrom(used.as('used'))
    .innerJoin('scoring_models', 'version', 'model_version')
    .select(['version', 'model', 'from', 'to'])
    .orderBy('version')
    .execute();
}
