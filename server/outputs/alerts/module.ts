import { sql } from 'kysely';
import {
  getAlertSettings,
  getSubscription,
  listAlerts,
  updateAlertSettings,
  updateSubscription,
} from '#contract/calls/alerts.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/api/module.ts';
import { alertMail } from './alert-mail.ts';
import { monthlyMail, queueClosedMonths } from './monthly-mail.ts';
import { deliver } from './outbox.ts';
import { readAlerts } from './queries.ts';
import { raiseAlerts } from './raise.ts';
import { readAlertSettings, saveAlertSettings } from './settings.ts';
import { readSubscription, saveSubscription } from './subscriptions.ts';

const ALERTS_JOB = 'raise-alerts';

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

  routes(services) {
    const { db, jobs } = services;
    const readThreshold = async () => ({ drop_points: (await readAlertSettings(db)).drop_points });
    return [
      route(listAlerts, async ({ caller, query: { after = 0 } }) => ({
        alerts: await readAlerts(db, caller, sql`alerts.id > ${after}`),
      })),

      route(getAlertSettings, readThreshold),
      route(
        updateAlertSettings,
        async ({ body }) => {
          await saveAlertSettings(db, body);
          await jobs.request(ALERTS_JOB);
          return body;
        },
        { action: 'alert-threshold-changed', state: readThreshold },
      ),

      route(getSubscription, async ({ caller }) => ({
        subscription: await readSubscription(db, caller.userId),
      })),
      route(
        updateSubscription,
        async ({ caller, body }) => {
          await saveSubscription(services, caller.userId, body);
          return { subscription: await readSubscription(db, caller.userId) };
        },
        {
          action: 'subscription-changed',
          state: async ({ caller }) => ({
            email: caller.email,
            ...(await readSubscription(db, caller.userId)),
          }),
        },
      ),
    ];
  },
});
