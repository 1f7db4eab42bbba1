import type { SealedColumns } from '#server/engine/sealed.ts';
import { json } from '#server/platform/database/sql.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { bindingOf, readSource } from './settings-store.ts';

export default {
  columns: ['sources.sealed_secrets'],
  async reseal({ trx, connectors, reseal }) {
    for (const connector of connectors) {
      const { source } = connector.calls;
      const { settings, sealed_secrets } = await readSource(trx, source);
      const plain = { ...connector.defaults, ...settings };
      const resealed = Object.entries(sealed_secrets).map(([name, sealed]): [string, string] => [
        name,
        reseal(
          sealed,
          bindingOf(connector, name, plain),
          `${translator('en')(`sources.${source}`)}: ${name}`,
        ),
      ]);
      await trx
        .updateTable('sources')
        .set({ sealed_secrets: json(Object.fromEntries(resealed)) })
        .where('source', '=', source)
        .execute();
    }
  },
} satisfies SealedColumns;
