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
import { requireHotel, type Caller } from '#server/api/access/caller.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Services } from '#server/engine/services.ts';
import { periodOf } from '#server/platform/time/periods.ts';
import { addQuest, editQuest, markDone, removeQuest } from './changes.ts';
import { payQuests, readCompletions } from './completions.ts';
import { readQuest, readQuests } from './queries.ts';
import { readHotelQuests, readQuestHotels } from './states.ts';

function readingRoutes(services: Services): Route[] {
  return [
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
  ];
}

function changingRoutes(services: Services): Route[] {
  type About = { caller: Caller; params: { pid: number } };
  const state = ({ caller, params }: About) => readQuest(services.db, caller, params.pid);
  const doneAt = async (about: About) => {
    const quest = await state(about);
    const hotels = await readQuestHotels(services, about.caller, quest);
    return {
      title: quest.title,
      done_at: hotels.filter((hotel) => hotel.is_done).map((hotel) => hotel.name),
    };
  };

  return [
    route(createQuest, async ({ caller, body }) => ({ quest: await addQuest(services, caller, body) }), {
      action: 'quest-created',
      result: ({ quest }) => quest,
    }),
    route(
      updateQuest,
      async ({ caller, params, body }) => ({ quest: await editQuest(services, caller, params.pid, body) }),
      { action: 'quest-changed', state },
    ),
    route(
      markQuest,
      async ({ caller, params, body }) => {
        const mark = { questId: params.pid, hotelId: body.propertyPid, isDone: body.is_done };
        return { quest: await markDone(services, caller, mark) };
      },
      { action: 'quest-marked', state: doneAt },
    ),
    route(deleteQuest, ({ caller, params }) => removeQuest(services, caller, params.pid), {
      action: 'quest-deleted',
      state,
    }),
  ];
}

export default defineModule({
  features: ['quest-progress'],
  scoring: { addBonuses: payQuests },
  routes: (services) => [...readingRoutes(services), ...changingRoutes(services)],
});
