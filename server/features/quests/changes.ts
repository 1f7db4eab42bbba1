import { isDeepStrictEqual } from 'node:util';
import type { QuestEdit, QuestFields } from '#contract/calls/quests.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { requireHotel, withinRights, type HotelRights } from '#server/api/access/caller.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany, isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { recordDone } from './completions.ts';
import { valuesAfter } from './fields.ts';
import { isQuestOfHotel } from './held-quests.ts';
import { readQuest, type StoredQuest, type Viewer } from './queries.ts';

type Services = Needs<'db' | 'scores' | 'calendar'>;

async function setHotels(trx: Transaction, id: number, properties: NonNullable<QuestFields['properties']>) {
  const entries = [properties].flat();
  if (entries.length === 0)
    throw new Refusal(400, 'invalid_field', { field: 'properties', reason: 'is required' });
  const hasAll = entries.includes(ALL_HOTELS);
  const hotelIds = hasAll ? [] : [...new Set(entries.filter((entry) => entry !== ALL_HOTELS))];

  const known = await trx.selectFrom('properties').select('id').where(isAnyOf('id', hotelIds)).execute();
  const unknown = hotelIds.find((hotelId) => !known.some((hotel) => hotel.id === hotelId));
  if (unknown) throw new Refusal(400, 'unknown_quest_hotel', { pid: unknown });

  await trx.updateTable('quests').set({ has_all_hotels: hasAll }).where('id', '=', id).execute();
  await trx.deleteFrom('quest_hotels').where('quest_id', '=', id).execute();
  await insertMany(
    trx,
    'quest_hotels',
    hotelIds.map((hotelId) => ({ quest_id: id, property_id: hotelId })),
  );
}

interface Mark {
  questId: number;
  hotels: HotelRights;
  isDone: boolean;
}

/** Gives how many of `hotels` the quest is for. Those that are already so keep their dates. */
async function setDone({ trx, now }: ScoreChange, calendar: Calendar, { questId, hotels, isDone }: Mark) {
  const ofQuest = await trx
    .selectFrom(['quests', 'properties'])
    .select('properties.id')
    .where('quests.id', '=', questId)
    .where(isQuestOfHotel)
    .where(withinRights({ hotels }, 'properties.id'))
    .execute();
  const hotelIds = ofQuest.map(({ id }) => id);
  const doneRows = await trx
    .selectFrom('quest_completions')
    .select('property_id')
    .where('quest_id', '=', questId)
    .where('reopened_at', 'is', null)
    .execute();
  const done = new Set(doneRows.map((row) => row.property_id));
  const changing = hotelIds.filter((id) => done.has(id) !== isDone);

  if (isDone) {
    const pairs = changing.map((id) => ({ quest_id: questId, property_id: id }));
    await recordDone(trx, pairs, calendar.dayOf(now));
  } else {
    await trx
      .updateTable('quest_completions')
      .set({ reopened_at: now })
      .where('quest_id', '=', questId)
      .where(isAnyOf('property_id', changing))
      .execute();
  }
  return hotelIds.length;
}

// Each change reads its answer after the rescoring, which may have completed the quest.

export async function addQuest(
  { db, scores, calendar }: Services,
  admin: Viewer,
  fields: QuestFields,
): Promise<StoredQuest> {
  const values = valuesAfter(fields);
  const questId = await scores.change(async (change) => {
    const { id } = await change.trx
      .insertInto('quests')
      .values({ ...values, has_all_hotels: true, created_at: change.now, updated_at: change.now })
      .returning('id')
      .executeTakeFirstOrThrow();
    if (fields.properties) await setHotels(change.trx, id, fields.properties);
    if (fields.is_done) await setDone(change, calendar, { questId: id, hotels: admin.hotels, isDone: true });
    return id;
  });
  return readQuest(db, admin, questId);
}

/**
 * Whether an edit carries the `is_done` of one hotel's list, where a quest can be done while it is not at all
 * hotels. A v1 editor that was opened there sends the whole form without `properties`, or the row as it came.
 */
const echoesOneHotel = ({ title, properties, property }: QuestEdit, before: StoredQuest) =>
  before.hotels_done > 0 &&
  !before.is_done &&
  (property !== undefined || (title !== undefined && !properties));

/** An editor sends `is_done` back as it read it, which must leave each hotel's own state alone. */
export async function editQuest(
  { db, scores, calendar }: Services,
  admin: Viewer,
  questId: number,
  fields: QuestEdit,
): Promise<StoredQuest> {
  await scores.change(async (change) => {
    const before = await readQuest(change.trx, admin, questId);
    await change.trx
      .updateTable('quests')
      .set({ ...valuesAfter(fields, before), updated_at: change.now })
      .where('id', '=', questId)
      .execute();
    // A quest whose hotels were all deleted is read with an empty list, which may come back.
    if (fields.properties && !isDeepStrictEqual(fields.properties, before.properties)) {
      await setHotels(change.trx, questId, fields.properties);
    }

    const { is_done: isDone = before.is_done } = fields;
    if (isDone === before.is_done || echoesOneHotel(fields, before)) return;
    await setDone(change, calendar, { questId, hotels: admin.hotels, isDone });
  });
  return readQuest(db, admin, questId);
}

/** Marks a quest done or reopens it: at one hotel, or without one at all of the admin's. */
export async function markDone(
  { db, scores, calendar }: Services,
  admin: Viewer,
  { questId, hotelId, isDone }: { questId: number; hotelId?: number; isDone: boolean },
): Promise<StoredQuest> {
  if (hotelId) requireHotel(admin, hotelId);
  await scores.change(async (change) => {
    await readQuest(change.trx, admin, questId);
    const hotels = hotelId ? [hotelId] : admin.hotels;
    const marked = await setDone(change, calendar, { questId, hotels, isDone });
    if (marked === 0) throw new Refusal(409, hotelId ? 'not_a_hotel_of_quest' : 'quest_has_no_hotel');
  });
  return readQuest(db, admin, questId);
}

export function removeQuest({ scores }: Needs<'scores'>, admin: Viewer, questId: number): Promise<void> {
  return scores.change(async ({ trx }) => {
    await readQuest(trx, admin, questId);
    await trx.deleteFrom('quests').where('id', '=', questId).execute();
  });
}
