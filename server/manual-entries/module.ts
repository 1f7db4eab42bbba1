import {
  createGroup,
  deleteGroup,
  listGroups,
  listManualSites,
  setToggle,
  updateGroup,
} from '#contract/calls/manual-entries.ts';
import { route, type Route } from '#server/http/route.ts';
import { defineModule } from '#server/module.ts';
import type { Needs } from '#server/services.ts';
import { addGroup, editGroup, removeGroup } from './groups.ts';
import { readGroups, readMatrix } from './queries.ts';
import { addManualReadings } from './readings.ts';
import { findCell, readToggle, setToggles, unsetToggle } from './toggles.ts';

function groupRoutes({ db, scores }: Needs<'db' | 'scores'>): Route[] {
  const state = async ({ params }: { params: { pid: number } }) =>
    (await readGroups(db)).groups.find(({ pid }) => pid === params.pid);

  return [
    route(listGroups, ({ query }) => readGroups(db, query)),
    route(
      createGroup,
      ({ body }) => scores.change(async (change) => ({ group: await addGroup(change, body) })),
      {
        action: 'group-created',
        result: ({ group }) => group,
      },
    ),
    route(
      updateGroup,
      ({ params, body }) =>
        scores.change(async (change) => ({ group: await editGroup(change, params.pid, body) })),
      { action: 'group-changed', state },
    ),
    route(deleteGroup, ({ params }) => scores.change((change) => removeGroup(change, params.pid)), {
      action: 'group-deleted',
      state,
    }),
  ];
}

const toggleRoutes = ({ db, scores }: Needs<'db' | 'scores'>): Route[] => [
  route(listManualSites, ({ query }) => readMatrix(db, query)),
  route(
    setToggle,
    ({ params, body: { key, value }, caller }) =>
      scores.change(async (change) => {
        const cell = await findCell(change.trx, params.pid, key);
        if (value === null) await unsetToggle(change, cell);
        else await setToggles(change, [{ ...cell, isOn: value }], caller.userId);
      }),
    { action: 'toggle-set', state: ({ params, body }) => readToggle(db, params.pid, body.key) },
  ),
];

export default defineModule({
  scoring: { addReadings: (day) => addManualReadings(day.trx, day) },
  routes: (services) => [...groupRoutes(services), ...toggleRoutes(services)],
});
