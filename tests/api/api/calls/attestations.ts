import type { TestServer } from '#tests/support/test-server.ts';
import { ADMIN, EDITORS, SIGNED_IN, at, by, each } from '../call-rules.ts';

const SUBMITTERS = [...EDITORS, 'manager'];

export default function attestationCalls({ admin }: TestServer) {
  const groups = async () => (await admin.get('/api/manual-entries/groups')).groups;
  /** Only its author can take back an upload or a submission. Anyone else is pointed at the admin's. */
  const madeBy = (client, make) => make(client).catch(() => make(admin));

  return {
    ...each(by(SIGNED_IN), [
      'GET /attestations',
      'GET /attestations/duties',
      'GET /api/manual-entries/not-applicable',
    ]),
    'GET /attestations/{pid}': at(SIGNED_IN, ({ attestation }) => ({
      path: `/attestations/${attestation.pid}`,
    })),
    'GET /attestation-files/{pid}/download': at(SIGNED_IN, ({ attestation }) => ({
      path: `/attestation-files/${attestation.files[0].pid}/download`,
    })),
    'POST /dashboard/{pid}/attestation-files': at(SUBMITTERS, ({ photo }) => ({
      ...photo,
      path: `${photo.path}&`,
    })),
    'DELETE /attestation-files/{pid}': at(SUBMITTERS, async ({ photo }, client) => {
      const { file } = await madeBy(client, (author) => author.post(photo.path, photo.body));
      return { path: `/attestation-files/${file.pid}` };
    }),
    'POST /dashboard/{pid}/attestations': at(SUBMITTERS, async ({ attestationRequest }) => ({
      body: await attestationRequest(),
    })),
    'POST /attestations/{pid}/withdraw': at(SUBMITTERS, async ({ fresh }, client) => ({
      path: `/attestations/${(await madeBy(client, fresh.attestation)).pid}/withdraw`,
    })),
    'PATCH /attestations/{pid}': at(EDITORS, async ({ fresh }) => ({
      path: `/attestations/${(await fresh.attestation()).pid}`,
      body: { status: 'approved' },
    })),

    'POST /api/manual-entries/groups/from-template': by(ADMIN, async () => {
      const made = (await groups()).find(({ template }) => template === 'rogue-wifi');
      if (made) await admin.delete(`/api/manual-entries/groups/${made.pid}`);
      return { body: { template: 'rogue-wifi' } };
    }),
    'PUT /api/manual-entries/sites/{pid}/applicability': at(EDITORS, async ({ word }) => ({
      body: { group_pid: (await groups())[0].pid, is_applicable: false, reason: `${word} reason` },
    })),
  };
}
