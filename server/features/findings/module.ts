import { listFindingGroups, listFindings } from '#contract/calls/findings.ts';
import { route } from '#server/api/http/route.ts';
import { readWholeFrom } from '#server/engine/findings/settings.ts';
import { defineModule } from '#server/engine/module.ts';
import { readGroups } from './groups.ts';
import { readList } from './list.ts';
import { checkHotel } from './refusals.ts';

export default defineModule({
  features: ['findings'],
  routes: (services) => [
    route(listFindings, async (incoming) => {
      const { db, query } = incoming;
      await checkHotel(incoming);
      return { ...(await readList({ ...services, db }, query)), whole_from: await readWholeFrom(db) };
    }),
    route(listFindingGroups, async (incoming) => {
      const { db, query } = incoming;
      await checkHotel(incoming);
      return { ...(await readGroups({ ...services, db }, query)), whole_from: await readWholeFrom(db) };
    }),
  ],
});
