import { z } from 'zod';
import type { Commit, SyncContext } from '#server/engine/connector.ts';
import { saveSites } from '#server/engine/sites/vendor-sites.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf, storable } from '#server/platform/database/sql.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { faultyField } from '#server/platform/vendor-http/answer.ts';
import { externalIdOf, saveFirewalls } from '../storage/firewalls.ts';
import { listDevices, serialOf } from './client.ts';
import type { CloudSettings } from './settings.ts';

const label = z.string().trim().max(200).transform(storable);

const cloudDevice = z
  .object({ sn: label.refine(Boolean), name: label.nullish(), tunnelAlive: z.boolean().nullish() })
  .transform(({ sn, name, tunnelAlive }) => ({
    serial: sn,
    name: name || undefined,
    isOnline: tunnelAlive ?? false,
  }));

/** Unlists the other firewalls, unless they have sent logs: FortiGate Cloud need not know every firewall. */
async function unlistSilentBut(db: Database, serials: string[]) {
  const listed = serials.map((serial) => externalIdOf({ serial }));
  await db
    .updateTable('sites')
    .set({ is_listed: false, is_healthy: false })
    .where('source', '=', 'fortinet')
    .where('arrived_at', 'is', null)
    .where((where) => where.not(isAnyOf('external_id', listed)))
    .execute();
}

/** Syncs each firewall's name and health. It fetches no logs, so it does not count as an arrival. */
export async function syncDevices(context: SyncContext<CloudSettings>): Promise<Commit> {
  await context.report({ step: 'firewalls', done: 0, total: null });
  const records = await listDevices(context);

  const devices = records.flatMap((record, index) => {
    const { data, error } = cloudDevice.safeParse(record);
    if (data) return [data];
    const device = serialOf(record) ?? `#${index + 1}`;
    context.warn(describeProblem('fortinet_odd_device', { device, field: faultyField(error) }));
    return [];
  });
  const serials = records.map(serialOf);

  return async (trx) => {
    await saveFirewalls(trx, devices);
    const sites = devices.map((device) => ({
      externalId: externalIdOf(device),
      name: device.name ?? device.serial,
      isHealthy: device.isOnline,
    }));
    await saveSites(trx, 'fortinet', sites);
    // A record with no serial could be any firewall, so then none is unlisted.
    if (serials.every((serial) => serial !== undefined)) await unlistSilentBut(trx, serials);
    return { arrivals: [] };
  };
}
