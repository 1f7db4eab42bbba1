import { listTags } from '#contract/calls/tags.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { readTags } from './queries.ts';

export default defineModule({
  features: ['tags'],
  routes: () => [route(listTags, async ({ db }) => ({ tags: await readTags(db) }))],
});
