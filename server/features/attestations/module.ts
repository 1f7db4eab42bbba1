import {
  decideAttestation,
  discardAttestationFile,
  downloadAttestationFile,
  getAttestation,
  listAttestations,
  listDuties,
  submitAttestation,
  uploadAttestationFile,
  withdrawAttestation,
} from '#contract/calls/attestations.ts';
import { route, type Route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { Needs } from '#server/engine/services.ts';
import { decide } from './decide.ts';
import { download } from './download.ts';
import { readDuties } from './duty-list.ts';
import { lapseAttestations } from './lapse.ts';
import { readAttestation, readAttestations } from './queries.ts';
import { submit, withdraw } from './submit.ts';
import { addUpload, discardUpload, sweepUploads } from './uploads.ts';
import { warnOfAttestations } from './warnings.ts';

const readingRoutes = (time: Needs<'clock' | 'calendar'>): Route[] => [
  route(listDuties, ({ untagged: { db }, caller, query }) => readDuties({ ...time, db }, caller, query)),
  route(listAttestations, ({ untagged: { db }, caller, query }) =>
    readAttestations({ ...time, db }, caller, query),
  ),
  route(getAttestation, async ({ untagged: { db }, caller, params }) => ({
    attestation: await readAttestation({ ...time, db }, caller, params.pid),
  })),
  route(downloadAttestationFile, (request) => download(request, request.params.pid)),
];

const changingRoutes = (services: Needs<'clock' | 'calendar' | 'scores' | 'events'>): Route[] => [
  route(uploadAttestationFile, async ({ params, query, body, request, ...actor }) => {
    const size = Number(request.headers['content-length'] ?? 0);
    return {
      file: await addUpload({ ...services, ...actor }, { hotelId: params.pid, name: query.name, size, body }),
    };
  }),
  route(discardAttestationFile, ({ params, ...actor }) =>
    discardUpload({ ...services, ...actor }, params.pid),
  ),
  route(submitAttestation, async ({ params, body, ...actor }) => ({
    attestation: await submit({ ...services, ...actor }, params.pid, body),
  })),
  route(withdrawAttestation, async ({ params, ...actor }) => ({
    attestation: await withdraw({ ...services, ...actor }, params.pid),
  })),
  route(decideAttestation, async ({ params, body, ...actor }) => ({
    attestation: await decide({ ...services, ...actor }, params.pid, body),
  })),
];

export default defineModule({
  features: ['attestations'],
  scoring: { afterFindings: lapseAttestations },
  warnings: warnOfAttestations,
  routes: (services) => [...readingRoutes(services), ...changingRoutes(services)],
  jobs: (services) => [{ name: 'sweep-uploads', schedule: '47 * * * *', run: () => sweepUploads(services) }],
});
