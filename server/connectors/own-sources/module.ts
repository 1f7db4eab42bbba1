import { sourcesIn } from '#contract/catalogue/index.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import { defineModule } from '#server/engine/module.ts';
import { ownAssessor } from './assessor.ts';
import { importRoutes } from './import/routes.ts';
import { resultRoutes } from './result-routes.ts';
import { sourceRoutes } from './source-routes.ts';
import { discardAbandoned } from './staged-results.ts';

export default defineModule({
  features: ['own-sources'],
  scoring: { assessors: (model) => sourcesIn(model).filter(isOwn).map(ownAssessor) },
  routes: (services) => [...sourceRoutes(services), ...resultRoutes(services), ...importRoutes(services)],
  jobs: ({ db, clock }) => [
    { name: 'discard-staged-results', schedule: '53 * * * *', run: () => discardAbandoned(db, clock.now()) },
  ],
});
