import type { SealedColumns } from '#server/engine/sealed.ts';
import { readSource } from '#server/engine/sources/settings-store.ts';
import { bindingOf } from './site-keys.ts';
import { selectSites, SOURCE } from './sites.ts';

export default {
  columns: ['sites.sealed_key'],
  async reseal({ trx, reseal }) {
    const { settings } = await readSource(trx, SOURCE);
    for (const { id, name, sealed_key } of await selectSites(trx).orderBy('id').execute()) {
      if (sealed_key === null) continue;
      const key = reseal(sealed_key, bindingOf(id, settings.apiUrl), `ThreatSpike: the key of ${name}`);
      await trx.updateTable('sites').set({ sealed_key: key }).where('id', '=', id).execute();
    }
  },
} satisfies SealedColumns;
