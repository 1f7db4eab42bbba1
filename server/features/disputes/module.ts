import { decideDispute, listDisputes, openDispute, type Dispute } from '#contract/calls/disputes.ts';
import { confine } from '#server/api/access/confine.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { addDispute, decide } from './changes.ts';
import { readDispute, readDisputes } from './queries.ts';

const auditValues = ({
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
    route(listDisputes, ({ db, caller, query }) => readDisputes({ ...services, db }, caller, query)),
    route(openDispute, ({ db, caller, params: { pid }, body, audit }) =>
      db.transaction().execute(async (trx) => {
        const dispute = await addDispute({ ...services, db: trx }, caller, pid, body);
        await audit.record(trx, { action: 'dispute-opened', hotels: [pid], after: auditValues(dispute) });
        return { dispute };
      }),
    ),
    route(decideDispute, ({ caller, params, body, audit }) =>
      services.scores.change(async (change) => {
        const before = await readDispute(
          { ...services, db: confine(change.trx, caller.hotels) },
          caller,
          params.pid,
        );
        const dispute = await decide(services, change, caller, { dispute: before, ...body });
        await audit.record(change.trx, {
          action: 'dispute-decided',
          hotels: [dispute.property_pid],
          before: auditValues(before),
          after: auditValues(dispute),
        });
        return { dispute };
      }),
    ),
  ],
});
