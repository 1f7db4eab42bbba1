import {
  createGroup,
  deleteGroup,
  listGroups,
  listManualSites,
  setToggle,
  updateGroup,
} from '#contract/calls/manual-entries.ts';
import { route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import { addGroup, editGroup, removeGroup } from './groups.ts';
import { readGroups, readMatrix } from './queries.ts';
import { addManualReadings } from './readings.ts';
import { findCell, setToggles, unsetToggle } from './toggles.ts';

export default defineModule({
  scoring: { addReadings: (day) => addManualReadings(day.trx, day) },
  routes: ({ db, scores }) => [
    route(listGroups, ({ query }) => readGroups(db, query)),

    route(createGroup, async ({ body }) => ({
      group: await scores.change((change) => addGroup(change, body)),
    })),

    route(updateGroup, async ({ params, body }) => ({
      group: await scores.change((change) => editGroup(change, params.pid, body)),
    })),

    route(deleteGroup, async ({ params }) => {
      await scores.change((change) => removeGroup(change, params.pid));
      return {};
    }),

    route(listManualSites, ({ query }) => readMatrix(db, query)),

    route(setToggle, async ({ params, body: { key, value }, caller }) => {
      await scores.change(async (change) => {
        const cell = await findCell(change.trx, params.pid, key);
        if (value === null) await unsetToggle(change, cell);
        else await setToggles(change, [{ ...cell, isOn: value }], caller.userId);
      });
      return {};
    }),
  ],
});
