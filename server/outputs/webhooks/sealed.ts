import type { SealedColumns } from '#server/engine/sealed.ts';
import { AS_SECRET, asAddressAt } from './secrets.ts';

export default {
  columns: ['webhooks.sealed_url', 'webhooks.sealed_secret'],
  async reseal({ trx, reseal }) {
    const webhooks = await trx.selectFrom('webhooks').selectAll().orderBy('id').execute();
    for (const { id, name, host, sealed_url, sealed_secret } of webhooks) {
      await trx
        .updateTable('webhooks')
        .set({
          sealed_url: reseal(sealed_url, asAddressAt(host), `Webhook ${name}: its address`),
          sealed_secret: sealed_secret && reseal(sealed_secret, AS_SECRET, `Webhook ${name}: its secret`),
        })
        .where('id', '=', id)
        .execute();
    }
  },
} satisfies SealedColumns;
