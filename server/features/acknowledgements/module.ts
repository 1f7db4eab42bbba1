import { acknowledgeFinding } from '#contract/calls/acknowledgements.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { acknowledge } from './acknowledge.ts';

export default defineModule({
  routes: (services) => [
    route(acknowledgeFinding, async ({ db, caller, params, body, audit }) => ({
      finding: await acknowledge({ ...services, db, audit }, caller, params.pid, body.note ?? ''),
    })),
  ],
});
