import { DEVICE_KEPT_DAYS, listDevices } from '#contract/calls/devices.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import { readDevices } from './queries.ts';

export default defineModule({
  features: ['devices'],
  routes: ({ settings }) => [
    route(listDevices, ({ untagged, caller, tags, query }) =>
      readDevices(untagged.db, query, {
        minimum: settings.minimumApp,
        hotels: tags.length > 0 ? caller.hotels : undefined,
      }),
    ),
  ],

  jobs: ({ db, clock }) => [
    {
      name: 'forget-devices',
      schedule: '19 * * * *',
      async run() {
        const now = await trustedNow({ db, clock });
        const oldest = new Date(now.getTime() - DEVICE_KEPT_DAYS * DAY_MS);
        await db.deleteFrom('devices').where('last_seen_at', '<', oldest).execute();
      },
    },
  ],
});
