import { randomBytes } from 'node:crypto';
import { TEMPLATE_IDS } from '#contract/attestation-templates.ts';
import { LARGEST_FILE_BYTES } from '#contract/calls/attestations.ts';
import { heading, repeat, sample, showP95, showTimes, timed } from '../figures.ts';
import type { Stage } from '../stage.ts';

const TIMES = { most: 30, shareMs: 1500 };
const GROUPS = '/api/manual-entries/groups';
const READS = {
  'What hotels have to attest, 50 rows': '/attestations/duties?limit=50',
  'Submissions, 50 rows': '/attestations?limit=50',
  'The count of Needs attention': '/attention/count',
};

/** Five groups, ticked at every hotel and all expiring, with a renewal of one waiting at each. */
async function addGroups({ admin }: Stage) {
  const pids = (await admin.get('/api/manual-entries/sites')).sites.map(({ pid }) => pid);
  const groups = [];
  for (const name of TEMPLATE_IDS) {
    groups.push((await admin.post(GROUPS, { name, validity_days: 1 })).group);
    await admin.patch('/api/manual-entries/sites', { key: name, value: true, pids });
  }
  for (const pid of pids) await admin.post(`/dashboard/${pid}/attestations`, { group_pid: groups[0].pid });
  return { groups, hotel: pids[0] };
}

export async function measureAttestations(stage: Stage) {
  heading('Attestations');
  const { admin } = stage;
  const { groups, hotel } = await addGroups(stage);
  for (const [name, path] of Object.entries(READS))
    showP95(name, await sample(() => timed(() => stage.get(path)), TIMES));

  const pdf = Buffer.concat(
    [Buffer.from('%PDF-1.7\n%%EOF\n'), randomBytes(LARGEST_FILE_BYTES)],
    LARGEST_FILE_BYTES,
  );
  const file_pids: number[] = [];
  const upload = async () =>
    file_pids.push((await admin.post(`/dashboard/${hotel}/attestation-files?name=a`, pdf)).file.pid);
  showTimes('Uploading 10 MiB', await repeat(3, () => timed(upload)));
  await admin.post(`/dashboard/${hotel}/attestations`, { group_pid: groups[1].pid, file_pids });
  const download = () => admin.get(`/attestation-files/${file_pids[0]}/download`);
  showTimes('Downloading it', await repeat(3, () => timed(download)));

  for (const { pid } of groups) await admin.delete(`${GROUPS}/${pid}`);
}
