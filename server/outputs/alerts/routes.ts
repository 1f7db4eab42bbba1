import { sql } from 'kysely';
import {
  getAlertSettings,
  getSubscription,
  listAlerts,
  updateAlertSettings,
  updateSubscription,
} from '#contract/calls/alerts.ts';
import { route, type Route } from '#server/api/http/route.ts';
import type { Services } from '#server/engine/services.ts';
import { readAlerts } from './queries.ts';
import { ALERTS_JOB } from './raise.ts';
import { readAlertSettings, saveAlertSettings } from './settings.ts';
import { readSubscription, saveSubscription } from './subscriptions.ts';

export function alertRoutes(services: Services): Route[] {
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
}
