import { decideDispute, listDisputes, openDispute, type Dispute } from '#contract/calls/disputes.ts';
import { requireHotel } from '#server/api/access/caller.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { addDispute, decide } from './changes.ts';
import { readDispute, readDisputes } from './queries.ts';

const audited = ({
  property_name,
  subject,
  source,
  criterion,
  kind,
  reason,
  expires_on,
  status,
  note,
}: Dispute) => ({
  name: `${property_name}: ${subject}`,
  source,
  criterion,
  kind,
  reason,
  expires_on,
  status,
  note,
});

export default defineModule({
  features: ['disputes'],
  routes: (services) => [
    route(listDisputes, ({ caller, query }) => {
      if (query.propertyPid) requireHotel(caller, query.propertyPid);
      return readDisputes(services, caller, query);
    }),
    route(
      openDispute,
      async ({ caller, params, body }) => ({ dispute: await addDispute(services, caller, params.pid, body) }),
      { action: 'dispute-opened', result: ({ dispute }) => audited(dispute) },
    ),
    route(
      decideDispute,
      async ({ caller, params, body }) => ({ dispute: await decide(services, caller, params.pid, body) }),
      {
        action: 'dispute-decided',
        state: async ({ caller, params }) => audited(await readDispute(services, caller, params.pid)),
      },
    ),
  ],
});
