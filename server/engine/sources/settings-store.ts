import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { SECRET_MASK } from '#contract/calls/vendor.ts';
import { BUILT_IN_SOURCES, type BuiltInSource } from '#contract/catalogue/index.ts';
import type { ConnectionSettings, Connector } from '#server/engine/connector.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { inTransaction, json } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { vendorAddress } from '#server/platform/vendor-http/address.ts';
import { nextSyncAfter } from './schedule.ts';
import { isBareMask } from './secret-mask.ts';

export async function registerSources(db: Database): Promise<void> {
  await db
    .insertInto('sources')
    .values(BUILT_IN_SOURCES.map((source) => ({ source })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export const readSource = (db: Database, source: BuiltInSource) =>
  db.selectFrom('sources').selectAll().where('source', '=', source).executeTakeFirstOrThrow();

export const lockSource = (trx: Transaction, source: BuiltInSource) =>
  trx.selectFrom('sources').selectAll().where('source', '=', source).forUpdate().executeTakeFirstOrThrow();

export const originOf = (address = '') => (address === '' ? '' : vendorAddress(address).origin);

/** What an encrypted secret is bound to: this setting, and the origins that it is sent to. */
export function bindingOf({ calls, secrets }: Connector, name: string, settings: ConnectionSettings) {
  const origins = (secrets[name] ?? []).map((address) => originOf(settings[address]));
  return [calls.source, name, ...origins].join(' ');
}

/** The saved settings, with their secrets in the clear. */
export async function loadSettings<Settings extends ConnectionSettings>(
  { db, vault }: Needs<'db' | 'vault'>,
  connector: Connector<Settings>,
): Promise<Settings> {
  const row = await readSource(db, connector.calls.source);
  const plain = { ...connector.defaults, externalWebsiteUrl: '', ...row.settings };
  const secrets = Object.entries(row.sealed_secrets).map(([name, sealed]): [string, string] => [
    name,
    vault.open(sealed, bindingOf(connector, name, plain)) ?? '',
  ]);
  return { ...plain, ...Object.fromEntries(secrets) };
}

export function masked({ secrets }: Connector, settings: ConnectionSettings): ConnectionSettings {
  const masks = Object.keys(secrets).map((name): [string, string] => [
    name,
    settings[name] ? SECRET_MASK : '',
  ]);
  return { ...settings, ...Object.fromEntries(masks) };
}

type SettingsEdit = Record<string, string | undefined>;

/** The saved settings with an edit applied. A secret that the edit leaves alone never goes to a new origin. */
export function withEdit(
  connector: Connector,
  saved: ConnectionSettings,
  edit: SettingsEdit,
): ConnectionSettings {
  const isKept = (name: string) =>
    edit[name] === undefined || (name in connector.secrets && isBareMask(edit[name]));
  const edited = { ...saved };
  for (const [name, value = ''] of Object.entries(edit)) if (!isKept(name)) edited[name] = value;
  for (const name of connector.addresses) originOf(edited[name]);

  for (const name of Object.keys(connector.secrets)) {
    if (
      saved[name] &&
      isKept(name) &&
      bindingOf(connector, name, saved) !== bindingOf(connector, name, edited)
    ) {
      throw new Refusal(400, 'secret_needed_again', { field: name });
    }
  }
  return edited;
}

/** Returns the settings before and after, masked. */
export function saveSettings(
  { db, vault, clock }: Needs<'db' | 'vault' | 'clock'>,
  connector: Connector,
  edit: SettingsEdit,
): Promise<{ before: ConnectionSettings; after: ConnectionSettings }> {
  const { source } = connector.calls;
  return inTransaction(db, async (trx) => {
    await lockSource(trx, source);
    const before = await loadSettings({ db: trx, vault }, connector);
    const after = withEdit(connector, before, edit);
    await connector.onSettingsSaved?.(trx, before, after, vault);

    const plain: ConnectionSettings = {};
    const sealed: ConnectionSettings = {};
    for (const [name, value] of Object.entries(after)) {
      if (!(name in connector.secrets)) plain[name] = value;
      else if (value) sealed[name] = vault.seal(value, bindingOf(connector, name, after));
    }

    const connectionChanged = !isDeepStrictEqual(
      { ...before, externalWebsiteUrl: '' },
      { ...after, externalWebsiteUrl: '' },
    );
    await trx
      .updateTable('sources')
      .set({ settings: json(plain), sealed_secrets: json(sealed) })
      .set({ next_sync_at: sql`coalesce(next_sync_at, ${nextSyncAfter(clock.now())})` })
      // New credentials may see different data, so the next sync reads from the start.
      .$if(connectionChanged, (update) => update.set({ is_paused: false, memory: json({}) }))
      .where('source', '=', source)
      .execute();
    return { before: masked(connector, before), after: masked(connector, after) };
  });
}
