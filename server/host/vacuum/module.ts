import { defineModule } from '#server/engine/module.ts';
import { isMidArrival } from '#server/engine/records/owed.ts';
import { vacuumWhereDue } from '#server/platform/database/vacuum.ts';

export default defineModule({
  isEnabled: ({ databaseUrl }) => databaseUrl === null,
  jobs: ({ db }) => [
    {
      name: 'vacuum',
      schedule: '*/5 * * * *',
      async run() {
        // The ledger takes long to vacuum, and the rest of the arrival would make it due again.
        if (!(await isMidArrival(db))) await vacuumWhereDue(db);
      },
    },
  ],
});
