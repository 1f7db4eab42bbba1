import type { Identity } from '#server/accounts/devices/identify.ts';
import type { Needs } from '#server/platform/services.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { VERSION } from '#server/platform/version.ts';

const app = (system: string, computer: string | null, app_version = VERSION): Identity => ({
  browser: null,
  system,
  computer,
  app_version,
});
const browser = (name: string, system: string): Identity => ({
  browser: name,
  system,
  computer: null,
  app_version: null,
});

const DEVICES: [firstname: string, device: Identity, daysAgo: number][] = [
  ['Avery', app('macOS', 'DEMO-HQ-LAPTOP'), 0.1],
  ['Alex', app('Linux', 'demo-soc-desk'), 0.05],
  ['Reese', app('Windows', 'DEMO-SEABOARD-01'), 0.9],
  ['Morgan', app('Windows', 'DEMO-FRONT-OFFICE'), 0.3],
  ['Morgan', browser('Safari', 'iOS'), 2.2],
  ['Aubrey', browser('Firefox', 'Windows'), 6.1],
  ['Robin', app('Windows', null, '0.1.0'), 1.2],
  ['Camille', app('macOS', null, '0.1.0'), 18.9],
  ['Jordan', browser('Chrome', 'Android'), 3.4],
];

/** Invents devices for the demo's people, unless some are known. */
export async function addDevices({ db, clock }: Needs<'db' | 'clock'>): Promise<void> {
  if (await db.selectFrom('devices').select('id').limit(1).executeTakeFirst()) return;

  const users = await db.selectFrom('users').select(['id', 'firstname']).execute();
  const rows = DEVICES.flatMap(([firstname, device, daysAgo]) => {
    const user = users.find((each) => each.firstname === firstname);
    const last_seen_at = new Date(clock.now().getTime() - daysAgo * DAY_MS);
    return user ? [{ ...device, user_id: user.id, last_seen_at }] : [];
  });
  if (rows.length > 0) await db.insertInto('devices').values(rows).execute();
}
