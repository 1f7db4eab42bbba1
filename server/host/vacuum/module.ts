import { defineModule } from '#server/engine/module.ts';
import { vacuumWhereDue } from '#server/platform/database/vacuum.ts';

export default defineModule({
  isEnabled: ({ databaseUrl }) => databaseUrl === null,
  jobs: ({ db }) => [{ name: 'vacuum', schedule: '*/5 * * * *', run: () => vacuumWhereDue(db) }],
});
