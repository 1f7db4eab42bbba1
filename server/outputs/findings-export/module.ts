import { Readable } from 'node:stream';
import { exportFindingGroups, exportFindings } from '#contract/calls/findings-export.ts';
import { covers } from '#server/api/access/hotel-rights.ts';
import { route, type Incoming, type StreamedFile } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { checkHotel } from '#server/features/findings/refusals.ts';
import { groupFile, spellFile, type CsvFile } from './files.ts';

type Export = Incoming<typeof exportFindings> | Incoming<typeof exportFindingGroups>;

/** Nothing is sent before its audit entry is stored. */
async function send({ audit, caller, query }: Export, { rows, chunks }: CsvFile): Promise<StreamedFile> {
  await audit.recordAlone({
    kind: 'export',
    action: 'findings-exported',
    hotels: query.hotel && covers(caller.hotels, [query.hotel]) ? [query.hotel] : caller.hotels,
    after: { ...query, rows },
  });
  const stream = Readable.from(chunks, { objectMode: false });
  return { stream, mediaType: 'text/csv; charset=utf-8', fileName: 'findings.csv' };
}

export default defineModule({
  routes: (services) => [
    route(exportFindings, async (incoming) => {
      const { db, query, caller } = incoming;
      await checkHotel(incoming);
      return send(incoming, await spellFile({ ...services, db }, query, query.language ?? caller.language));
    }),
    route(exportFindingGroups, async (incoming) => {
      const { db, query, caller } = incoming;
      await checkHotel(incoming);
      return send(incoming, await groupFile({ ...services, db }, query, query.language ?? caller.language));
    }),
  ],
});
