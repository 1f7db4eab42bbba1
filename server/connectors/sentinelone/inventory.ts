import { sql } from 'kysely';
import type { Inventory } from '#server/engine/inventory.ts';
import { urlBelow } from '#server/platform/vendor-http/address.ts';
import { consoleOf } from './client.ts';
import { liveAgents } from './facts.ts';

export const inventory: Inventory = {
  selectMachines: (db) =>
    liveAgents(db)
      .select(['id', 'site', 'name', 'type', 'system', 'has_pending_actions', 'is_scanned'])
      .select(['last_active_at as last_seen_at', 'last_scan_at'])
      .select(sql<boolean>`unencrypted_since is null`.as('is_encrypted'))
      .select(sql<boolean>`outdated_since is null`.as('is_up_to_date')),

  /** The console's list of endpoints, filtered by name. The vendor documents no address for one agent. */
  consoleUrl({ baseUri }, name) {
    if (!baseUri) return undefined;
    const filter = JSON.stringify({ computerName__contains: JSON.stringify(name) });
    return urlBelow(consoleOf(baseUri), '/sentinels/devices', { page: 1, filter });
  },
};
