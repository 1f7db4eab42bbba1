import { sql } from 'kysely';
import { getHealth, getMeta, getOpenApi } from '#contract/calls/meta.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { VERSION } from '#server/platform/version.ts';

export default defineModule({
  features: ['paging', 'partial-edits'],
  routes: ({ settings, features }) => [
    route(getMeta, () => ({
      version: VERSION,
      features,
      time_zone: settings.timeZone,
      support_email: settings.supportEmail,
      minimum_app: settings.minimumApp ?? undefined,
    })),

    route(getHealth, async ({ db }) => {
      await sql`select 1`.execute(db);
      return {};
    }),

    route(getOpenApi, ({ request }) => ({
      bytes: Buffer.from(JSON.stringify(request.server.swagger())),
      mediaType: 'application/json',
    })),
  ],
});
