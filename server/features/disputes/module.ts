import { decideDispute, listDisputes, openDispute } from '#contract/calls/disputes.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { addDispute, decide } from './changes.ts';
import { closeDisputes } from './close.ts';
import { readDisputes } from './queries.ts';

export default defineModule({
  features: ['disputes'],
  scoring: { afterRecords: closeDisputes },
  routes: (services) => [
    // Whether an admin may decide depends on all the other deciders, whom a tag would hide.
    route(listDisputes, ({ untagged: { db }, caller, query }) =>
      readDisputes({ ...services, db }, caller, query),
    ),
    route(openDispute, async ({ db, caller, params, body, audit }) => ({
      dispute: await addDispute({ ...services, db, audit }, caller, params.pid, body),
    })),
    route(decideDispute, async ({ caller, params, body, audit }) => ({
      dispute: await decide({ ...services, audit }, caller, params.pid, body),
    })),
  ],
});
