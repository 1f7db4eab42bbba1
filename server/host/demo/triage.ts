import { isUrgent } from '#server/engine/findings/conditions.ts';
import type { Services } from '#server/engine/services.ts';
import { acknowledge } from '#server/features/acknowledgements/acknowledge.ts';
import { storeView } from '#server/features/finding-views/views.ts';
import { actingAs } from './acting.ts';
import { demoUserId } from './people.ts';

const NOTE = 'The computer is off the network, and the hotel is having it reinstalled.';

const VIEWS = [
  { name: 'Unencrypted, by hotel', query: 'source=sentinelOne&criterion=diskNotEncrypted&by=hotel' },
  { name: 'Overdue on the Seaboard', query: 'tag=Region%3ASeaboard&overdue=true' },
];

/** Has the analyst acknowledge one botnet contact, and saves two views. The ransomware is left to the visitor. */
export async function addFirstTriage(services: Services): Promise<void> {
  const { db } = services;
  const isDone = await db
    .selectFrom('findings')
    .select('id')
    .where('acknowledged_at', 'is not', null)
    .limit(1)
    .executeTakeFirst();
  const contact = await db
    .selectFrom('findings')
    .select('id')
    .where('criterion', '=', 'botnet')
    .where(isUrgent)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  if (isDone || !contact) return;

  const analyst = await actingAs(services, 'analyst');
  await acknowledge(analyst.services, analyst.user, contact.id, NOTE);
  for (const userId of [analyst.user.userId, await demoUserId(services, 'admin')]) {
    await db.transaction().execute(async (trx) => {
      for (const view of VIEWS) await storeView(trx, userId, { ...view, replace: true });
    });
  }
}
