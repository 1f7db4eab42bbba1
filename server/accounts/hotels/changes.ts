import { createHash } from 'node:crypto';
import type { Property, PropertyFields } from '#contract/calls/properties.ts';
import { tagList } from '#contract/tags.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { json, violatedIndex } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { readProperty } from './queries.ts';
import type { HotelChange } from './services.ts';

export interface Picture {
  media_type: string;
  bytes: Buffer;
}

const explainDuplicate =
  ({ code = '', name = '' }: Partial<PropertyFields>) =>
  (error: unknown): never => {
    const index = violatedIndex(error);
    if (index === 'properties_code') throw new Refusal(409, 'property_code_taken', { code });
    if (index === 'properties_name') throw new Refusal(409, 'property_name_taken', { name });
    throw error;
  };

const columnsOf = <Fields extends Partial<PropertyFields>>({ tags, ...fields }: Fields) => ({
  ...fields,
  tags: tags && json(tags),
});

export async function addProperty(
  { db, clock }: Needs<'db' | 'clock'>,
  fields: PropertyFields,
): Promise<Property> {
  const now = clock.now();
  const { id } = await db
    .insertInto('properties')
    .values({ ...columnsOf(fields), created_at: now, updated_at: now })
    .returning('id')
    .executeTakeFirstOrThrow()
    .catch(explainDuplicate(fields));
  return readProperty(db, id);
}

/** Past periods show a hotel as it was then. */
async function keepFormerHotel({ trx, now }: HotelChange, id: number, fields: Partial<PropertyFields>) {
  const kept = ['name', 'code', 'status'] as const;
  const before = await trx.selectFrom('properties').select(kept).where('id', '=', id).executeTakeFirst();
  if (!before || kept.every((field) => (fields[field] ?? before[field]) === before[field])) return;
  await trx
    .insertInto('former_hotels')
    .values({ ...before, property_id: id, until: now })
    .execute();
}

export async function editProperty({ trx, now }: HotelChange, id: number, fields: Partial<PropertyFields>) {
  await keepFormerHotel({ trx, now }, id, fields);
  await trx
    .updateTable('properties')
    .set({ ...columnsOf(fields), updated_at: now })
    .where('id', '=', id)
    .execute()
    .catch(explainDuplicate(fields));
}

/** As the audit log keeps a hotel. Its tags are a list there, since their names are no fields of ours. */
export const audited = ({ tags, ...property }: Property) => ({ ...property, tags: tagList(tags) });

/** Runs `edit` and audits what it did. Gives the hotel as it is then. */
export async function changeProperty(
  trx: Transaction,
  audit: Audit,
  id: number,
  edit: (before: Property) => Promise<void>,
): Promise<Property> {
  const before = await readProperty(trx, id);
  await edit(before);
  const after = await readProperty(trx, id);
  await audit.record(trx, {
    action: 'property-changed',
    hotels: [id],
    before: audited(before),
    after: audited(after),
  });
  return after;
}

/** Replaces a hotel's picture, or with null removes it. */
export async function storeThumbnail({ trx, now }: HotelChange, id: number, picture: Picture | null) {
  const thumbnail_version = picture && createHash('sha256').update(picture.bytes).digest('hex').slice(0, 12);
  await trx
    .updateTable('properties')
    .set({ thumbnail_version, updated_at: now })
    .where('id', '=', id)
    .execute();
  await trx.deleteFrom('thumbnails').where('property_id', '=', id).execute();
  if (picture)
    await trx
      .insertInto('thumbnails')
      .values({ property_id: id, ...picture })
      .execute();
}
