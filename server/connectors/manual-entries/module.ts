import {
  createManualGroup,
  deleteManualGroup,
  listManualGroups,
  listManualSites,
  setManyToggles,
  setToggle,
  updateManualGroup,
} from '#contract/calls/manual-entries.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Needs } from '#server/engine/services.ts';
import { addManualGroup, editManualGroup, removeManualGroup } from './groups.ts';
import { readManualGroups, readMatrix } from './queries.ts';
import { addManualReadings } from './readings.ts';
import { readCells, setToggles, unsetToggle } from './toggles.ts';

function groupRoutes({ db, scores }: Needs<'db' | 'scores'>): Route[] {
  const state = async ({ params }: { params: { pid: number } }) =>
    (await readManualGroups(db)).groups.find(({ pid }) => pid === params.pid);

  return [
    route(listManualGroups, ({ query }) => readManualGroups(db, query)),
    route(
      createManualGroup,
      ({ body }) => scores.change(async (change) => ({ group: await addManualGroup(change, body) })),
      {
        action: 'group-created',
        result: ({ group }) => group,
      },
    ),
    route(
      updateManualGroup,
      ({ params, body }) =>
        scores.change(async (change) => ({ group: await editManualGroup(change, params.pid, body) })),
      { action: 'group-changed', state },
    ),
    route(
      deleteManualGroup,
      ({ params }) => scores.change((change) => removeManualGroup(change, params.pid)),
      {
        action: 'group-deleted',
        state,
      },
    ),
  ];
}

function toggleRoutes({ db, scores }: Needs<'db' | 'scores'>): Route[] {
  const set = (hotelIds: number[], { key, value }: { key: string; value: boolean | null }, userId: number) =>
    scores.change(async (change) => {
      const cells = await readCells(change.trx, hotelIds, key);
      if (value === null) for (const cell of cells) await unsetToggle(change, cell);
      else
        await setToggles(
          change,
          cells.map((cell) => ({ ...cell, isOn: value })),
          userId,
        );
    });

  return [
    route(listManualSites, ({ query }) => readMatrix(db, query)),
    route(setToggle, ({ params, body, caller }) => set([params.pid], body, caller.userId), {
      action: 'toggle-set',
      async state({ params, body }) {
        const [cell] = await readCells(db, [params.pid], body.key);
        return cell && { name: `${cell.hotel}: ${body.key}`, value: cell.value };
      },
    }),
    route(setManyToggles, ({ body, caller }) => set(body.pids, body, caller.userId), {
      action: 'toggles-set',
      async state({ body }) {
        const cells = await readCells(db, body.pids, body.key);
        return {
          name: body.key,
          hotels: Object.fromEntries(cells.map(({ hotel, value }) => [hotel, value])),
        };
      },
    }),
  ];
}

export default defineModule({
  features: ['many-toggles'],
  scoring: { addReadings: (day) => addManualReadings(day.trx, day) },
  routes: (services) => [...groupRoutes(services), ...toggleRoutes(services)],
});
