import type { Needs } from '#server/engine/services.ts';
import { isBareMask } from '#server/engine/sources/secret-mask.ts';
import { originOf, readSource } from '#server/engine/sources/settings-store.ts';
import { requireSite, selectSites, SOURCE } from './sites.ts';

type KeyNeeds = Needs<'db' | 'vault'>;

export interface KeyedSite {
  id: number;
  name: string;
  /** Null when it was entered for another address. It stays stored, in case that address is restored. */
  key: string | null;
}

export const bindingOf = (siteId: number, apiUrl: string | undefined) =>
  `${SOURCE} site ${siteId} ${originOf(apiUrl)}`;

/** Encrypts a key, bound to the saved address. The mask keeps the stored key, and an empty one removes it. */
export async function saveSiteKey({ db, vault }: KeyNeeds, siteId: number, key: string) {
  await requireSite(db, siteId);
  if (isBareMask(key)) return;

  const { settings } = await readSource(db, SOURCE);
  const sealed = key === '' ? null : vault.seal(key, bindingOf(siteId, settings.apiUrl));
  // Clear the previous key's failure.
  await db
    .updateTable('sites')
    .set({ sealed_key: sealed, is_healthy: true })
    .where('id', '=', siteId)
    .execute();
}

export async function keyedSites({ db, vault }: KeyNeeds, apiUrl: string): Promise<KeyedSite[]> {
  const sites = await selectSites(db).where('sealed_key', 'is not', null).orderBy('id').execute();
  return sites.map(({ id, name, sealed_key }) => ({
    id,
    name,
    key: vault.open(sealed_key ?? '', bindingOf(id, apiUrl)),
  }));
}

/** Binds the keys that were entered before any address to the first address that is saved. */
export async function bindWaitingKeys({ db, vault }: KeyNeeds, apiUrl: string) {
  for (const { id, key } of await keyedSites({ db, vault }, '')) {
    if (key === null) continue;
    await db
      .updateTable('sites')
      .set({ sealed_key: vault.seal(key, bindingOf(id, apiUrl)) })
      .where('id', '=', id)
      .execute();
  }
}
