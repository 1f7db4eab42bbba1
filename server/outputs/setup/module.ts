import { getSetup, SETUP_STEPS, type SetupStep } from '#contract/calls/setup.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Database } from '#server/platform/database/database.ts';
import { json } from '#server/platform/database/sql.ts';
import { namedSources } from '#server/scoring/coverage.ts';

function readProgress(db: Database) {
  const hotels = db.selectFrom('properties').select('id').where('status', '<>', 'sold');
  const sites = db.selectFrom('sites').select('source').where('is_guest', '=', false);
  const readings = db.selectFrom('readings').select('source');
  return db
    .selectNoFrom((query) => [
      query.exists(hotels).as('hotels'),
      // Sites come with a vendor's first data. An own source's names its hotels, and leaves nothing to link.
      query.or([query.exists(sites), query.exists(readings)]).as('source'),
      query
        .or([
          query.exists(sites.where('property_id', 'is not', null)),
          query.and([query.exists(readings), query.not(query.exists(sites))]),
        ])
        .as('links'),
      query.exists(hotels.where('tags', '<>', json({}))).as('tags'),
      query.exists(hotels.where('expected_machines', 'is not', null)).as('machines'),
      query
        .exists(db.selectFrom('user_directory').select('id').where('is_enabled', '=', true).offset(1))
        .as('people'),
      sites.where('property_id', 'is', null).orderBy('id').limit(1).as('source_to_link'),
    ])
    .executeTakeFirstOrThrow();
}

export default defineModule({
  routes: () => [
    route(getSetup, async ({ db }) => {
      const [{ source_to_link, ...progress }, { model }] = await Promise.all([
        readProgress(db),
        currentModel(db),
      ]);
      const isDone: Record<SetupStep, unknown> = { ...progress, expected: namedSources(model).length > 0 };
      return { done: SETUP_STEPS.filter((step) => isDone[step]), source_to_link };
    }),
  ],
});
