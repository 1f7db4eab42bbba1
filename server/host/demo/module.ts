import { signInToDemo } from '#contract/calls/sign-in.ts';
import { openSession } from '#server/accounts/sign-in/sessions.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import { inventMissedDay } from './history.ts';
import { demoUserId } from './people.ts';
import { prepareDemo, pushVendorData } from './prepare.ts';
import { renewTasks } from './renew-tasks.ts';

export default defineModule({
  isEnabled: ({ demo }) => demo,
  features: ['demo'],
  start: prepareDemo,
  scoring: { addReadings: inventMissedDay },

  jobs: (services) => [
    { name: 'push-demo-data', schedule: '3 * * * *', run: () => pushVendorData(services) },
    { name: 'renew-demo-tasks', schedule: '3 * * * *', run: () => renewTasks(services) },
  ],

  routes: (services) => [
    route(signInToDemo, async ({ db, body, reply }) => {
      const userId = await demoUserId({ ...services, db }, body.role);
      return openSession({ ...services, db }, reply, { userId, by: 'demo', cookie: body.cookie });
    }),
  ],
});
