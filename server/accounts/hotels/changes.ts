import type { Property, PropertyFields } from '#contract/calls/properties.ts';
import { violatedIndex } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { readProperty } from './queries.ts';
import type { HotelServices } from './services.ts';

const explainDuplicate =
  ({ code = '', name = '' }: Partial<PropertyFields>) =>
  (error: unknown): never => {
    const index = violatedIndex(error);
    if (index === 'properties_code') throw new Refusal(409, 'property_code_taken', { code });
    if (index === 'properties_name') throw new Refusal(409, 'property_name_taken', { name });
    throw error;
  };

export async function addProperty(
  { db, clock }: Needs<'db' | 'clock'>,
  fields: PropertyFields,
): Promise<Property> {
  const now = clock.now();
  const { id } = await db
    .insertInto('properties')
    .values({ ...fields, created_at: now, updated_at: now })
    .returning('id')
    .executeTakeFirstOrThrow()
    .catch(explainDuplicate(fields));
  return readProperty(db, id);
}

/** Rescores, since a hidden hotel has no rank. */
export function editProperty(
  { scores }: Pick<HotelServices, 'scores'>,
  id: number,
  fields: Partial<PropertyFields>,
) {
  return scores.change(async ({ trx, now }) => {
    await trx
      .updateTable('properties')
      .set({ ...fields, updated_at: now })
      .where('id', '=', id)
      .execute()
      .catch(explainDuplicate(fields));
    return readProperty(trx, id);
  });
}

export function removeProperty({ scores }: Pick<HotelServices, 'scores'>, id: number): Promise<void> {
  return scores.change(async ({ trx }) => {
    await readProperty(trx, id);
    await trx.deleteFrom('properties').where('id', '=', id).execute();
  });
}
