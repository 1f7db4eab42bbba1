import { listAuditEntries, noteExport } from '#contract/calls/audit.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { readEntries } from './trail.ts';

export default defineModule({
  features: ['audit'],
  routes: (services) => [
    route(listAuditEntries, ({ query }) => readEntries(services, query)),
    route(noteExport, () => {}, {
      kind: 'export',
      action: 'table-exported',
      result: (_answer, { body }) => ({ name: body.table, rows: body.rows }),
    }),
  ],
});
