import { defineModule } from '#server/module.ts';
import { vacuumWhereDue } from './vacuum.ts';

export default defineModule({
  isEnabled: ({ databaseUrl }) => databaseUrl === null,
  jobs: ({ db }) => [{ name: 'vacuum', schedule: '*/5 * * * *', run: () => vacuumWhereDue(db) }],
});
