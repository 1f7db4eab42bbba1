import type { BodyOf } from '#contract/call.ts';
import {
  addTemplateGroup,
  createManualGroup,
  deleteManualGroup,
  listExemptions,
  listManualGroups,
  listManualSites,
  setApplicability,
  setManyToggles,
  setToggle,
  updateManualGroup,
} from '#contract/calls/manual-entries.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Needs } from '#server/engine/services.ts';
import { changeApplicability } from './exemptions.ts';
import { recordManualFindings } from './findings.ts';
import { termsOf } from './group-category.ts';
import { addManualGroup, editManualGroup, findManualGroup, removeManualGroup } from './groups.ts';
import { readMatrix } from './matrix.ts';
import { readExemptions, readManualGroups } from './queries.ts';
import { addManualReadings } from './readings.ts';
import { switchCells } from './switch-cells.ts';
import { templateGroup } from './templates.ts';

type Request = { caller: Caller; audit: Audit };

const create = (
  { scores }: Needs<'scores'>,
  { caller, audit }: Request,
  { reason, ...fields }: BodyOf<typeof createManualGroup>,
) =>
  scores.change(async (change) => {
    const group = await addManualGroup(change, fields, { caller, reason });
    await audit.record(change.trx, {
      action: 'group-created',
      after: { ...group, reason: reason || undefined },
    });
    return { group };
  });

const manualGroupRoutes = ({ scores, calendar }: Needs<'scores' | 'calendar'>): Route[] => [
  route(listManualGroups, ({ db, query }) => readManualGroups(db, query)),
  route(createManualGroup, (request) => create({ scores }, request, request.body)),
  route(addTemplateGroup, (request) => {
    const { template, language = request.caller.language, reason } = request.body;
    return create({ scores }, request, { ...templateGroup(template, language), reason });
  }),
  route(updateManualGroup, ({ params, body, caller, audit }) =>
    scores.change(async (change) => {
      const { group: before } = await findManualGroup(change, params.pid);
      const { reason, ...fields } = refuseConflict({ ...before, ...termsOf(before) }, body);
      const group = await editManualGroup({ ...change, calendar }, params.pid, fields, { caller, reason });
      await audit.record(change.trx, {
        action: 'group-changed',
        before: { ...before, ...termsOf(before) },
        after: { ...group, ...termsOf(group), reason: reason || undefined },
      });
      return { group };
    }),
  ),
  route(deleteManualGroup, ({ params, query: { reason }, caller, audit }) =>
    scores.change(async (change) => {
      const { group: before } = await findManualGroup(change, params.pid);
      await removeManualGroup(change, params.pid, { caller, reason });
      await audit.record(change.trx, {
        action: 'group-deleted',
        before,
        after: reason ? { reason } : undefined,
      });
    }),
  ),
];

const toggleRoutes = ({ scores, clock, calendar }: Needs<'scores' | 'clock' | 'calendar'>): Route[] => [
  route(listManualSites, ({ db, query }) => readMatrix(db, query, calendar.dayOf(clock.now()))),
  route(setToggle, ({ caller, params: { pid }, body, audit }) =>
    scores.change(async (change) => {
      const [cell] = await switchCells(change, [pid], body, { ...caller, today: calendar.dayOf(change.now) });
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
      const cells = await switchCells(change, body.pids, body, {
        ...caller,
        today: calendar.dayOf(change.now),
      });
      await audit.record(change.trx, {
        action: 'toggles-set',
        hotels: cells.map(({ hotelId }) => hotelId),
        subject: body.key,
        before: { hotels: Object.fromEntries(cells.map(({ hotel, value }) => [hotel, value])) },
        after: { hotels: Object.fromEntries(cells.map(({ hotel }) => [hotel, body.value])) },
      });
    }),
  ),
  route(setApplicability, (request) =>
    scores.change((change) => changeApplicability(change, request, request.params.pid, request.body)),
  ),
  route(listExemptions, ({ db, query }) => readExemptions(db, query)),
];

export default defineModule({
  features: ['many-toggles'],
  scoring: { addReadings: (day) => addManualReadings(day.trx, day), recordFindings: recordManualFindings },
  routes: (services) => [...manualGroupRoutes(services), ...toggleRoutes(services)],
});
