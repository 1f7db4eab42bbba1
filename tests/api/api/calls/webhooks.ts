import { afterAll } from 'vitest';
import type { TestServer } from '#tests/support/test-server.ts';
import { startWebhookReceiver } from '#tests/support/webhook-receiver.ts';
import { ADMIN, by } from '../call-rules.ts';

const receiver = await startWebhookReceiver();
afterAll(receiver.stop);

const fields = (name: string) => ({ name, kind: 'json', url: receiver.url, events: ['risk.expiring'] });

/** Webhooks are an admin's, and an auditor's to read with every hotel. */
export default function webhookCalls({ admin }: TestServer) {
  async function pathOf(name: string) {
    const { webhooks } = await admin.get('/webhooks');
    const known = webhooks.find((webhook) => webhook.name === name);
    return `/webhooks/${(known ?? (await admin.post('/webhooks', fields(name))).webhook).pid}`;
  }

  const requests = {
    'GET /webhooks': () => ({}),
    'GET /webhooks/deliveries': () => ({}),
    'POST /webhooks': () => ({ body: fields('New') }),
    'GET /webhooks/{pid}': async () => ({ path: await pathOf('Kept') }),
    'PATCH /webhooks/{pid}': async () => ({ path: await pathOf('Kept'), body: { language: 'fr' } }),
    'DELETE /webhooks/{pid}': async () => ({ path: await pathOf('Spare') }),
    'POST /webhooks/{pid}/secret': async () => ({ path: `${await pathOf('Kept')}/secret` }),
    'POST /webhooks/{pid}/test': async () => ({ path: `${await pathOf('Kept')}/test` }),
    async 'POST /webhooks/deliveries/{pid}/retry'() {
      await admin.post(`${await pathOf('Kept')}/test`);
      const { deliveries } = await admin.get('/webhooks/deliveries?limit=1');
      return { path: `/webhooks/deliveries/${deliveries[0].pid}/retry` };
    },
  };
  return Object.fromEntries(Object.entries(requests).map(([name, request]) => [name, by(ADMIN, request)]));
}
