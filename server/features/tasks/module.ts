import { defineModule } from '#server/engine/module.ts';
import { followBatch, followComebacks, followLedger } from './follow-ledger.ts';
import { handBackLostTasks } from './hand-back.ts';
import { taskRoutes } from './routes.ts';

export default defineModule({
  features: ['tasks'],
  routes: taskRoutes,
  scoring: { afterBatch: followBatch, afterFindings: followComebacks, afterRecords: followLedger },
  upkeep: handBackLostTasks,
  // For access that ends at midnight, or on the command line, while nobody calls.
  jobs: (services) => [
    { name: 'hand-back-tasks', schedule: '*/15 * * * *', run: () => handBackLostTasks(services) },
  ],
});
