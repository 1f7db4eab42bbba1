import { defineModule } from '#server/engine/module.ts';
import { hasAutomaticBackups, backUpIfDue } from './automatic.ts';

export default defineModule({
  isEnabled: hasAutomaticBackups,
  // Checked hourly, since a desktop may be off at any fixed time of day.
  jobs: (services) => [{ name: 'back-up-daily', schedule: '7 * * * *', run: () => backUpIfDue(services) }],
});
