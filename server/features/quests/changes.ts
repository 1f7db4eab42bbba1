import type { QuestEdit, QuestFields } from '#contract/calls/quests.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { confine } from '#server/api/access/confine.ts';
import { isAmong, unionOf, type HotelRights } from '#server/api/access/hotel-rights.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { chooseHotels } from './choose-hotels.ts';
import { recordDone } from './completions.ts';
import { valuesAfter } from './fields.ts';
import { isQuestOfHotel } from './held-quests.ts';
import { readQuest, type StoredQuest } from './queries.ts';

interface Editor extends Needs<'scores' | 'calendar'> {
  caller: Caller;
  audit: Audit;
}

/** A quest as the caller sees it. One that is only for other people's hotels is not found. */
const readOwnQuest = (trx: Transaction, caller: Caller, id: number) =>
  readQuest(confine(trx, caller.hotels), caller, id);

/** A quest whole, with every hotel that it is for: changing it needs them all. */
async function readWholeQuest(trx: Transaction, { role }: Caller, id: number) {
  const quest = await readQuest(trx, { role, hotels: 'all', tagRights: 'all' }, id);
  const ids = quest.properties.filter((entry) => typeof entry === 'number');
  const hotels: HotelRights = ids.length < quest.properties.length ? 'all' : ids;
  return { quest, hotels, tags: quest.tag ? [quest.tag] : [] };
}

interface Mark {
  questId: number;
  hotels: HotelRights;
  isDone: boolean;
}

/** Gives those of `hotels` that the quest is for, and which had done it. Those that are already so keep their dates. */
export async function setDone(
  { trx, now }: ScoreChange,
  calendar: Calendar,
  { questId, hotels, isDone }: Mark,
) {
  const ofQuest = await trx
    .selectFrom(['quests', 'properties'])
    .select(['properties.id', 'name'])
    .orderBy(sortKey('name'))
    .where('quests.id', '=', questId)
    .where(isQuestOfHotel)
    .where('properties.status', '<>', 'sold')
    .where(isAmong('properties.id', hotels))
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
  return ofQuest.map((hotel) => ({ ...hotel, wasDone: done.has(hotel.id) }));
}

/** Gives the new quest's id. */
export function addQuest({ scores, calendar, caller, audit }: Editor, fields: QuestFields): Promise<number> {
  return scores.change(async (change) => {
    const { trx, now } = change;
    const values = await valuesAfter(trx, fields);
    const { id } = await trx
      .insertInto('quests')
      .values({ ...values, has_all_hotels: true, created_at: now, updated_at: now })
      .returning('id')
      .executeTakeFirstOrThrow();
    await chooseHotels(trx, id, fields);
    if (fields.is_done) await setDone(change, calendar, { questId: id, hotels: 'all', isDone: true });

    const { quest, ...reach } = await readWholeQuest(trx, caller, id);
    await audit.record(trx, { action: 'quest-created', ...reach, after: quest });
    return id;
  });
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
export function editQuest({ scores, calendar, caller, audit }: Editor, questId: number, edit: QuestEdit) {
  return scores.change(async (change) => {
    const { trx, now } = change;
    await readOwnQuest(trx, caller, questId);
    const { quest: before, ...old } = await readWholeQuest(trx, caller, questId);
    const fields = refuseConflict(before, edit);
    await trx
      .updateTable('quests')
      .set({ ...(await valuesAfter(trx, fields, before)), updated_at: now })
      .where('id', '=', questId)
      .execute();
    await chooseHotels(trx, questId, fields, before);
    const { is_done: isDone = before.is_done } = fields;
    if (isDone !== before.is_done && !echoesOneHotel(fields, before)) {
      await setDone(change, calendar, { questId, hotels: 'all', isDone });
    }

    const { quest: after, hotels, tags } = await readWholeQuest(trx, caller, questId);
    await audit.record(trx, {
      action: 'quest-changed',
      hotels: unionOf(old.hotels, hotels),
      tags: [...old.tags, ...tags],
      before,
      after,
    });
  });
}

/** Marks a quest done or reopens it: at one hotel, or without one at all of the caller's. */
export function markDone(
  { scores, calendar, caller, audit }: Editor,
  { questId, hotelId, isDone }: { questId: number; hotelId?: number; isDone: boolean },
) {
  return scores.change(async (change) => {
    const { title } = await readOwnQuest(change.trx, caller, questId);
    const hotels = hotelId ? [hotelId] : caller.hotels;
    const marked = await setDone(change, calendar, { questId, hotels, isDone });
    if (marked.length === 0) throw new Refusal(409, hotelId ? 'not_a_hotel_of_quest' : 'quest_has_no_hotel');

    await audit.record(change.trx, {
      action: 'quest-marked',
      hotels: marked.map(({ id }) => id),
      subject: title,
      before: { done_at: marked.filter(({ wasDone }) => wasDone).map(({ name }) => name) },
      after: { done_at: isDone ? marked.map(({ name }) => name) : [] },
    });
  });
}

export function removeQuest({ scores, caller, audit }: Editor, questId: number): Promise<void> {
  return scores.change(async ({ trx }) => {
    await readOwnQuest(trx, caller, questId);
    const { quest, ...reach } = await readWholeQuest(trx, caller, questId);
    await trx.deleteFrom('quests').where('id', '=', questId).execute();
    await audit.record(trx, { action: 'quest-deleted', ...reach, before: quest });
  });
}
