// What a user does to hotels: checked against their own rights, and audited.
import { isDeepStrictEqual } from 'node:util';
import type { BodyOf } from '#contract/call.ts';
import type { Property, PropertyFields, updateProperty } from '#contract/calls/properties.ts';
import type { tagProperties } from '#contract/calls/tags.ts';
import { can } from '#contract/roles.ts';
import { readSpeller } from '#server/accounts/tags/spelling.ts';
import { retagAs } from '#server/accounts/users/retagging.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import { addProperty, audited, changeProperty, editProperty } from './changes.ts';
import type { HotelChange, HotelEditor } from './services.ts';

/** For any change that may give a hotel a tag or take one away. */
export const changeTags = <Result>(editor: HotelEditor, work: (change: HotelChange) => Promise<Result>) =>
  editor.scores.change((change) => retagAs({ ...editor, db: change.trx }, () => work(change)));

export function createPropertyAs(editor: HotelEditor, fields: PropertyFields): Promise<Property> {
  async function create(trx: Transaction) {
    const tags = fields.tags && (await readSpeller(trx)).tags(fields.tags);
    const property = await addProperty({ ...editor, db: trx }, { ...fields, tags });
    await editor.audit.record(trx, {
      action: 'property-created',
      hotels: [property.pid],
      after: audited(property),
    });
    return property;
  }
  return editor.scores.addHotel((trx) =>
    fields.tags ? retagAs({ ...editor, db: trx }, create) : create(trx),
  );
}

/** Tags grant rights, and a sale takes a hotel out of the group, so both take more than the right to edit. */
export const updatePropertyAs = (editor: HotelEditor, id: number, edit: BodyOf<typeof updateProperty>) =>
  editor.scores.change((change) =>
    changeProperty(change.trx, editor.audit, id, async (before) => {
      const mayManage = can(editor.caller.role, 'hotels.manage');
      const { tags, ...fields } = refuseConflict(before, edit);
      const changesSale = fields.status && (fields.status === 'sold') !== (before.status === 'sold');
      if (changesSale && !mayManage) throw new Refusal(403, 'only_admins_sell');
      if (!tags || isDeepStrictEqual(tags, before.tags)) return editProperty(change, id, fields);

      if (!mayManage) throw new Refusal(403, 'only_admins_tag');
      return retagAs({ ...editor, db: change.trx }, async (trx) =>
        editProperty(change, id, { ...fields, tags: (await readSpeller(trx, id)).tags(tags) }),
      );
    }),
  );

/** Gives the number of hotels that changed. */
export const tagPropertiesAs = (editor: HotelEditor, { pids, name, value }: BodyOf<typeof tagProperties>) =>
  changeTags(editor, async (change) => {
    const { trx } = change;
    const hotels = await trx
      .selectFrom('properties')
      .select(['id', 'tags'])
      .where(isAnyOf('id', pids))
      .orderBy('id')
      .execute();
    if (hotels.length < new Set(pids).size) throw new Refusal(404, 'no_such_property');

    const speller = await readSpeller(trx);
    const changing = hotels.flatMap((hotel) => {
      const tags = speller.withTag(hotel.tags, name, value);
      return isDeepStrictEqual(tags, hotel.tags) ? [] : { id: hotel.id, tags };
    });
    for await (const { id, tags } of paced(changing)) {
      await changeProperty(trx, editor.audit, id, () => editProperty(change, id, { tags }));
    }
    return changing.length;
  });
