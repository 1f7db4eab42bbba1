import { defineModule } from '#server/engine/module.ts';
import { alertMail } from './alert-mail.ts';
import { monthlyMail, queueClosedMonths } from './monthly-mail.ts';
import { deliver } from './outbox.ts';
import { ALERTS_JOB, raiseAlerts } from './raise.ts';
import { alertRoutes } from './routes.ts';

export default defineModule({
  features: ['alerts'],

  // Two jobs, so that no alert waits behind a month's PDFs.
  jobs: (services) => [
    {
      name: ALERTS_JOB,
      schedule: '* * * * *',
      async run(signal) {
        await raiseAlerts(services);
        await deliver(services, alertMail(services), signal);
      },
    },
    {
      name: 'mail-monthly-reports',
      schedule: '5-59/15 * * * *',
      async run(signal) {
        await queueClosedMonths(services);
        await deliver(services, monthlyMail(services), signal);
      },
    },
  ],

  routes: alertRoutes,
});
