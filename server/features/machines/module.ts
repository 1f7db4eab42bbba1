import { getMachine, listMachines } from '#contract/calls/machines.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readMachine } from './machine.ts';
import { readMachines } from './queries.ts';

export default defineModule({
  routes: (services) => [
    route(listMachines, ({ db, query }) => readMachines({ ...services, db }, query)),
    route(getMachine, async ({ db, params }) => ({
      machine: await readMachine({ ...services, db }, params.id),
    })),
  ],
});
