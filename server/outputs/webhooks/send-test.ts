import type { Audit } from '#server/api/audit/audit.ts';
import { testPayloadOf } from '#server/outputs/notices/payload.ts';
import { json } from '#server/platform/database/sql.ts';
import type { Needs } from '#server/platform/services.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { attempt, recordHealth } from './attempt.ts';
import { sendWaitingNow } from './backlog.ts';
import { lockWebhookRow, readWebhookRow } from './queries.ts';
import { newMessageId } from './signature.ts';

/** Shorter than the client's 10 s timeout, so that the user learns that it was the endpoint that timed out. */
const TIMEOUT_MS = 8000;

/** Sends one message at once, ahead of the queue and even when paused. It is logged, and never retried by itself. */
export async function sendTest(
  services: Needs<'db' | 'clock' | 'events' | 'settings' | 'vault' | 'httpPolicy'>,
  audit: Audit,
  id: number,
) {
  const { db, clock, settings } = services;
  const { publicUrl, timeZone } = settings;
  const webhook = await readWebhookRow(db, id);
  const { name, kind, host, language } = webhook;
  await audit.recordAlone({ action: 'webhook-tested', subject: name });

  const now = clock.now();
  const payload = testPayloadOf(kind, {
    t: translator(language),
    publicUrl,
    timeZone,
    at: now.toISOString(),
  });
  const message = { message_id: newMessageId(), body: JSON.stringify(payload) };
  const miss = await attempt(services, webhook, message, { timeoutMs: TIMEOUT_MS });

  await db.transaction().execute(async (trx) => {
    await lockWebhookRow(trx, id);
    await recordHealth(trx, webhook, miss, now);
    await trx
      .insertInto('webhook_deliveries')
      .values({
        ...message,
        webhook_id: id,
        event: 'test',
        property_ids: [],
        created_at: now,
        queued_at: now,
        status: miss ? 'failed' : 'delivered',
        attempts: 1,
        attempted_at: now,
        problem: miss && json(miss.problem),
      })
      .execute();
    if (!miss) await sendWaitingNow(services, trx, id);
  });
  if (miss) return { success: false as const, ...miss.problem };
  return { message: translator('en')('webhookTest.accepted', { host }) };
}
