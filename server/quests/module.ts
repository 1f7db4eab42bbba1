import {
  createQuest,
  deleteQuest,
  getQuest,
  listHotelQuests,
  listQuestCompletions,
  listQuests,
  markQuest,
  updateQuest,
} from '#contract/calls/quests.ts';
import { requireHotel } from '#server/access/caller.ts';
import { route } from '#server/http/route.ts';
import { periodOf } from '#server/leaderboard/periods.ts';
import { defineModule } from '#server/module.ts';
import { addQuest, editQuest, markDone, removeQuest } from './changes.ts';
import { payQuests, readCompletions } from './completions.ts';
import { readQuest, readQuests } from './queries.ts';
import { readHotelQuests, readQuestHotels } from './standings.ts';

export default defineModule({
  features: ['quest-progress'],
  scoring: { addBonuses: payQuests },
  routes: (services) => [
    route(listQuests, ({ caller, query }) => readQuests(services.db, caller, query)),
    route(listHotelQuests, ({ caller, params, query }) =>
      readHotelQuests(services, caller, params.pid, query),
    ),
    route(getQuest, async ({ caller, params }) => {
      const quest = await readQuest(services.db, caller, params.pid);
      return { quest, hotels: await readQuestHotels(services, caller, quest) };
    }),
    route(listQuestCompletions, async ({ caller, query: { year, month, propertyPid } }) => {
      if (propertyPid) requireHotel(caller, propertyPid);
      const hotels = propertyPid ? [propertyPid] : caller.hotels;
      return { completions: await readCompletions(services.db, hotels, periodOf({ year, month })) };
    }),

    route(createQuest, async ({ caller, body }) => ({ quest: await addQuest(services, caller, body) })),
    route(updateQuest, async ({ caller, params, body }) => ({
      quest: await editQuest(services, caller, params.pid, body),
    })),
    route(markQuest, async ({ caller, params, body }) => {
      const mark = { questId: params.pid, hotelId: body.propertyPid, isDone: body.is_done };
      return { quest: await markDone(services, caller, mark) };
    }),
    route(deleteQuest, async ({ caller, params }) => {
      await removeQuest(services, caller, params.pid);
      return {};
    }),
  ],
});
