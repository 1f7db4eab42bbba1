import { narrowByTags } from '#server/api/access/tags.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import { narrow, type Notice } from '#server/outputs/notices/notice.ts';
import { payloadOf } from '#server/outputs/notices/payload.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import type { Needs } from '#server/platform/services.ts';
import { deliveryQueued } from './events.ts';
import { newMessageId } from './signature.ts';
import type { WebhookRow } from './tables.ts';

/** The part of a notice that a webhook has asked for, if any. */
async function partFor(trx: Transaction, { events, tag }: WebhookRow, notice: Notice) {
  if (events.length > 0 && !events.includes(notice.event)) return undefined;
  const hotels = await narrowByTags(trx, 'all', tag === null ? [] : [tag]);
  return hotels === 'all' ? notice : narrow(notice, hotels);
}

/** Queues one message for each webhook that wants the notice. They go out after the commit. */
export async function publish(
  { clock, events, settings }: Needs<'clock' | 'events' | 'settings'>,
  trx: Transaction,
  notice: Notice,
): Promise<void> {
  const { publicUrl, timeZone } = settings;
  // Locked, so that none is paused or deleted before its message is stored.
  const webhooks = await trx
    .selectFrom('webhooks')
    .selectAll()
    .where('is_paused', '=', false)
    .orderBy('id')
    .forKeyShare()
    .execute();
  if (webhooks.length === 0) return;

  const translator = await readTranslator(trx);
  for (const webhook of webhooks) {
    const part = await partFor(trx, webhook, notice);
    if (!part) continue;
    const payload = payloadOf(webhook.kind, part, { t: translator(webhook.language), publicUrl, timeZone });
    await trx
      .insertInto('webhook_deliveries')
      .values({
        webhook_id: webhook.id,
        message_id: newMessageId(),
        event: notice.event,
        property_ids: [...new Set(part.items.map(({ hotel }) => hotel.pid))],
        body: JSON.stringify(payload),
        created_at: clock.now(),
        queued_at: clock.now(),
        status: 'waiting',
      })
      .execute();
    await events.emit(trx, deliveryQueued, { webhookId: webhook.id });
  }
}
