import {
  createManualGroup,
  deleteManualGroup,
  listManualGroups,
  listManualSites,
  setManyToggles,
  setToggle,
  updateManualGroup,
} from '#contract/calls/manual-entries.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Needs } from '#server/engine/services.ts';
import { recordManualFindings } from './findings.ts';
import { addManualGroup, editManualGroup, findManualGroup, removeManualGroup } from './groups.ts';
import { readManualGroups, readMatrix } from './queries.ts';
import { addManualReadings } from './readings.ts';
import { switchCells } from './toggles.ts';

const manualGroupRoutes = ({ scores }: Needs<'scores'>): Route[] => [
  route(listManualGroups, ({ db, query }) => readManualGroups(db, query)),
  route(createManualGroup, ({ body, audit }) =>
    scores.change(async (change) => {
      const group = await addManualGroup(change, body);
      await audit.record(change.trx, { action: 'group-created', after: group });
      return { group };
    }),
  ),
  route(updateManualGroup, ({ params, body, audit }) =>
    scores.change(async (change) => {
      const { group: before } = await findManualGroup(change, params.pid);
      const group = await editManualGroup(change, params.pid, refuseConflict(before, body));
      await audit.record(change.trx, { action: 'group-changed', before, after: group });
      return { group };
    }),
  ),
  route(deleteManualGroup, ({ params, audit }) =>
    scores.change(async (change) => {
      const { group: before } = await findManualGroup(change, params.pid);
      await removeManualGroup(change, params.pid);
      await audit.record(change.trx, { action: 'group-deleted', before });
    }),
  ),
];

const toggleRoutes = ({ scores }: Needs<'scores'>): Route[] => [
  route(listManualSites, ({ db, query }) => readMatrix(db, query)),
  route(setToggle, ({ caller, params: { pid }, body, audit }) =>
    scores.change(async (change) => {
      const [cell] = await switchCells(change, [pid], body, caller.userId);
      await audit.record(change.trx, {
        action: 'toggle-set',
        hotels: [pid],
        subject: `${cell?.hotel}: ${body.key}`,
        before: { value: cell?.value },
        after: { value: body.value },
      });
    }),
  ),
  route(setManyToggles, ({ caller, body, audit }) =>
    scores.change(async (change) => {
      const cells = await switchCells(change, body.pids, body, caller.userId);
      await audit.record(change.trx, {
        action: 'toggles-set',
        hotels: cells.map(({ hotelId }) => hotelId),
        subject: body.key,
        before: { hotels: Object.fromEntries(cells.map(({ hotel, value }) => [hotel, value])) },
        after: { hotels: Object.fromEntries(cells.map(({ hotel }) => [hotel, body.value])) },
      });
    }),
  ),
];

export default defineModule({
  features: ['many-toggles'],
  scoring: { addReadings: (day) => addManualReadings(day.trx, day), recordFindings: recordManualFindings },
  routes: (services) => [...manualGroupRoutes(services), ...toggleRoutes(services)],
});
