import { deleteSavedView, listSavedViews, saveView } from '#contract/calls/finding-views.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { readViews, removeView, storeView } from './views.ts';

export default defineModule({
  routes: () => [
    route(listSavedViews, async ({ db, caller }) => ({ views: await readViews(db, caller.userId) })),

    route(saveView, ({ db, caller, body, audit }) =>
      db.transaction().execute(async (trx) => {
        const { view, replaced } = await storeView(trx, caller.userId, body);
        await audit.record(trx, { action: 'view-saved', hotels: [], before: replaced, after: view });
        return { view };
      }),
    ),

    route(deleteSavedView, ({ db, caller, params, audit }) =>
      db.transaction().execute(async (trx) => {
        const before = await removeView(trx, caller.userId, params.pid);
        await audit.record(trx, { action: 'view-deleted', hotels: [], before });
      }),
    ),
  ],
});
