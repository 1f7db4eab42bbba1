import { defineModule } from '#server/engine/module.ts';
import { trustedNow } from '#server/platform/database/trusted-time.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';
import { expireSpells } from './expire-spells.ts';

export default defineModule({
  jobs: ({ db, clock, calendar, settings, connectors }) => [
    {
      name: 'expire-old-events',
      schedule: '37 3 * * *',
      async run() {
        const now = await trustedNow({ db, clock });
        const before = new Date(now.getTime() - settings.retentionDays * DAY_MS);
        for (const connector of connectors) await connector.expire?.(db, before);
        await expireSpells({ db, calendar, settings }, now);
      },
    },
  ],
});
