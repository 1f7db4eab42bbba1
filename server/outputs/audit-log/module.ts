import { listAuditEntries, noteExport } from '#contract/calls/audit.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { readEntries } from './queries.ts';

export default defineModule({
  features: ['audit'],
  routes: ({ calendar }) => [
    route(listAuditEntries, ({ untagged, caller, query }) =>
      readEntries({ db: untagged.db, calendar }, untagged.caller, caller.hotels, query),
    ),
    route(noteExport, ({ caller, body: { table, rows }, audit }) =>
      audit.recordAlone({
        kind: 'export',
        action: 'table-exported',
        hotels: caller.hotels,
        after: { name: table, rows },
      }),
    ),
  ],
});
