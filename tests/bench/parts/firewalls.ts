import { startFortiCloud } from '#server/host/simulators/fortinet/cloud.ts';
import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { withExtraSites } from '../extra-sites.ts';
import { heading, show } from '../figures.ts';
import { GROUPS } from '../groups.ts';
import type { Stage } from '../stage.ts';
import { showWait, whileCalling } from '../waits.ts';

const SETTINGS = '/api/fortinet/configuration/general';
const HOTELS = GROUPS.usual.hotels;
const LINES = 100_000;
const DAYS = 30;
const LEVELS = ['notice', 'warning', 'notice', 'warning', 'notice', 'error', 'warning'] as const;

const firewallOf = (hotel: number) => ({
  name: `Second FGT ${hotel}`,
  serial: `FGT60F00000${20_000 + hotel}`,
});

function inventFile() {
  const lines = Array.from({ length: LINES }, (_, nth) =>
    logLine({
      firewall: firewallOf(1 + (nth % HOTELS)),
      at: new Date(Date.now() - (1 - nth / LINES) * DAYS * DAY_MS),
      level: LEVELS[nth % LEVELS.length],
      kind: nth % 11,
    }),
  );
  return Buffer.from(lines.join('\n'));
}

export async function measureFirewalls(stage: Stage) {
  const { admin } = stage;
  heading(`${HOTELS} firewalls, and ${LINES.toLocaleString('en')} lines of their logs over ${DAYS} days`);

  async function measure(name: string, work: () => Promise<void>) {
    const { ms, longestWait } = await whileCalling(stage, work);
    show(name, ms, 'ms');
    showWait(stage, name, longestWait);
  }

  async function sync() {
    const firewalls = Array.from({ length: HOTELS }, (_, nth) => firewallOf(nth + 1));
    const cloud = await startFortiCloud({ apiUser: 'bench', password: 'invented', firewalls });
    try {
      await admin.patch(SETTINGS, cloud.settings);
      await measure('The sync', async () => {
        const { last_error } = await admin.sync('fortinet');
        if (last_error) throw new Error(`The sync failed: ${last_error}`);
      });
    } finally {
      await admin.patch(SETTINGS, { apiKeyEmail: '' });
      await cloud.stop();
    }
  }

  const file = inventFile();
  const load = (expected: number) => async () => {
    const { imported } = await admin.post('/api/fortinet/import', file);
    if (imported !== expected) throw new Error(`${imported} lines were imported`);
  };
  const siteOf = (hotel: number) => firewallOf(hotel).name;
  await withExtraSites(stage, { source: 'fortinet', hotels: HOTELS, siteOf, add: sync }, async () => {
    await measure('The import', load(LINES));
    await measure('The same file again', load(0));
  });
}
