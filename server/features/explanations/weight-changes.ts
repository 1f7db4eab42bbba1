import { sql } from 'kysely';
import type { Explanation } from '#contract/calls/explanations.ts';
import { toNote, weightNotes } from '#server/engine/weights/history.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { StoredDay } from './stored-days.ts';

/** The versions of the weights that two days had, and the hotels of the later. Undefined when they had the same. */
export function versionsOf({ earlier: [first], later }: Record<'earlier' | 'later', StoredDay[]>) {
  const [last] = later;
  if (!first || !last || first.model_version === last.model_version) return undefined;
  return {
    after: first.model_version,
    upTo: last.model_version,
    hotelIds: later.map(({ hotelId }) => hotelId),
  };
}

/** Adds who edited the weights between the two days and why, if that moved these hotels. */
export async function withWeightChanges(
  db: Database,
  versions: ReturnType<typeof versionsOf>,
  explanation: Explanation,
): Promise<Explanation> {
  if (!versions) return explanation;

  const isOfHotels = isAnyOf('property_id', versions.hotelIds);
  const edits = await weightNotes(db)
    .select(
      sql<boolean>`made.version in (select version from weight_moves where ${isOfHotels})`.as('hasMoved'),
    )
    .where('made.version', '>', versions.after)
    .where('made.version', '<=', versions.upTo)
    .where('origin', 'in', ['edit', 'rollback'])
    .orderBy('made.version')
    .execute();
  const moving = edits.filter(({ hasMoved }) => hasMoved);
  // An edit that moved no overall score when it was made may still move an axis, or the earlier day's facts.
  const isNamed = explanation.changes.some(({ kind }) => kind === 'weights' || kind === 'groups');
  const told = moving.length === 0 && isNamed ? edits : moving;
  if (told.length === 0) return explanation;
  return { ...explanation, weight_changes: told.map(toNote) };
}
