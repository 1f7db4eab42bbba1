import { defineModule } from '#server/engine/module.ts';
import { backsItselfUp, backUpIfDue } from './automatic.ts';

export default defineModule({
  isEnabled: backsItselfUp,
  // Asked hourly, since a desktop is not on at any one time of day.
  jobs: (services) => [{ name: 'back-up-daily', schedule: '7 * * * *', run: () => backUpIfDue(services) }],
});
