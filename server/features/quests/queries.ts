import { sql, type InferResult } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listQuests, Quest } from '#contract/calls/quests.ts';
import { ALL_HOTELS } from '#contract/calls/users.ts';
import { withinRights, type Caller, type HotelRights } from '#server/api/access/caller.ts';
import type { Database } from '#server/platform/database/database.ts';
import { folded, page } from '#server/platform/database/paging.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { hotelsOfQuest } from './held-quests.ts';

export type Viewer = Pick<Caller, 'isAdmin' | 'hotels'>;
export type QuestListRequest = QueryOf<typeof listQuests>;

const IS_DONE = sql<boolean>`(hotels_total > 0 and hotels_done = hotels_total)`;

/** An admin sees every hotel that a quest names, or an edit would drop those outside their rights. */
const namedHotels = (viewer: Viewer) => sql<number[]>`array(
  select property_id from quest_hotels
  where quest_id = quests.id and ${withinRights(viewer.isAdmin ? { hotels: 'all' } : viewer, 'property_id')}
  order by property_id
)`;

/** Quests, each with how many of the `counted` hotels it is for, and how many of those have done it. */
const selectQuests = (db: Database, viewer: Viewer, counted: HotelRights) =>
  db
    .selectFrom('quests')
    .crossJoinLateral((quests) =>
      hotelsOfQuest(quests, counted)
        .select([
          sql<number>`count(*)`.as('hotels_total'),
          sql<number>`count(done_on) filter (where reopened_at is null)`.as('hotels_done'),
        ])
        .as('tally'),
    )
    .selectAll()
    .select([IS_DONE.as('is_done'), namedHotels(viewer).as('hotel_ids')]);

type Selection = ReturnType<typeof selectQuests>;

const questsInSight = (db: Database, viewer: Viewer) =>
  selectQuests(db, viewer, viewer.hotels).$if(!viewer.isAdmin, (query) =>
    query.where(sql<boolean>`(hotels_total > 0 or has_all_hotels)`),
  );

function toQuest({ has_all_hotels, hotel_ids, ...row }: InferResult<Selection>[number]) {
  return {
    ...row,
    pid: row.id,
    properties: has_all_hotels ? [ALL_HOTELS] : hotel_ids,
    created_at: row.created_at.toISOString(),
    updated_at: row.updated_at.toISOString(),
  } satisfies Quest;
}

export type StoredQuest = ReturnType<typeof toQuest>;

async function list(selection: Selection, request: QuestListRequest) {
  const { rows, total } = await page(selection, request, {
    search: ['title', 'description'],
    sorts: {
      to_do: sql`not ${IS_DONE}`,
      title: folded('title'),
      name: folded('title'),
      score: 'score',
      updated_at: 'updated_at',
      pid: 'id',
    },
    defaultSort: '-to_do',
    tieBreak: ['updated_at', 'id'],
    isCostly: true,
  });
  return { quests: rows.map(toQuest), total };
}

export const readQuests = (db: Database, viewer: Viewer, request: QuestListRequest = {}) =>
  list(questsInSight(db, viewer), request);

export const readQuestsOfHotel = (db: Database, viewer: Viewer, hotelId: number, request: QuestListRequest) =>
  list(selectQuests(db, viewer, [hotelId]).where('hotels_total', '>', 0), request);

/** A quest that is only for other people's hotels is answered like one that does not exist. */
export async function readQuest(db: Database, viewer: Viewer, id: number): Promise<StoredQuest> {
  const row = await questsInSight(db, viewer).where('id', '=', id).executeTakeFirst();
  if (!row) throw new Refusal(404, 'no_such_quest');
  return toQuest(row);
}
