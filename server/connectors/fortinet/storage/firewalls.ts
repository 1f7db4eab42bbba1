import { BY_NAME, vendorIdOf } from '#server/engine/sites/external-id.ts';
import { siteIds } from '#server/engine/sites/vendor-sites.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock, insertMany } from '#server/platform/database/sql.ts';

/** As a log line or FortiGate Cloud names it. It has a serial, a name, or both. */
export type Firewall = { serial: string; name?: string } | { serial?: undefined; name: string };

export function firewallOf({ serial, name }: { serial?: string; name?: string }): Firewall | undefined {
  if (serial) return { serial, name };
  return name ? { name } : undefined;
}

interface FirewallSite {
  /** Undefined until it is saved. */
  id: number | undefined;
  externalId: string;
  name: string;
}

/** A site's external id is its serial, or else its name behind a prefix that no serial has. */
export const externalIdOf = ({ serial, name }: Firewall) =>
  serial === undefined ? BY_NAME + name.toLowerCase() : serial.toUpperCase();

/** Maps firewalls to sites. Nothing is written until `save`. */
export class FirewallDirectory {
  readonly #byExternalId = new Map<string, FirewallSite>();
  readonly #placed = new Map<Firewall, FirewallSite>();
  readonly #changed = new Set<FirewallSite>();

  static async load(db: Database) {
    const directory = new FirewallDirectory();
    const sites = await db
      .selectFrom('sites')
      .select(['id', 'external_id as externalId', 'name'])
      .where('source', '=', 'fortinet')
      .execute();
    for (const site of sites) directory.#byExternalId.set(site.externalId, site);
    return directory;
  }

  /** Looks up a firewall by its site's serial, name or id. Any other text is the name of a new one. */
  firewallMeantBy(text: string): Firewall {
    const site =
      this.#byExternalId.get(externalIdOf({ serial: text })) ??
      this.#named(text) ??
      [...this.#byExternalId.values()].find(({ id }) => String(id) === text);
    const serial = site && vendorIdOf(site.externalId);
    return serial ? { serial } : { name: site?.name ?? text };
  }

  /** Assigns sites, best-identified firewalls first, so that the order of lines makes no difference. */
  place(firewalls: Firewall[]) {
    const detail = ({ serial, name }: Firewall) => (serial ? 2 : 0) + (name ? 1 : 0);
    const ordered = [...new Set(firewalls)].toSorted((one, other) => detail(other) - detail(one));
    for (const firewall of ordered) this.siteOf(firewall);
  }

  siteOf(firewall: Firewall): FirewallSite {
    const site = this.#placed.get(firewall) ?? this.#findOrAdd(firewall);
    this.#placed.set(firewall, site);
    return site;
  }

  /** The new sites that `place` created. */
  get added() {
    return [...this.#changed].filter(({ id }) => id === undefined);
  }

  async save(db: Database) {
    const valuesOf = ({ externalId, name }: FirewallSite) =>
      ({ source: 'fortinet', external_id: externalId, name }) as const;
    for (const site of this.#changed) {
      if (site.id !== undefined)
        await db.updateTable('sites').set(valuesOf(site)).where('id', '=', site.id).execute();
    }

    const { added } = this;
    if (added.length > 0) {
      await insertMany(db, 'sites', added.map(valuesOf));
      const ids = await siteIds(db, 'fortinet');
      for (const site of added) site.id = ids.get(site.externalId);
    }
    this.#changed.clear();
  }

  #findOrAdd(firewall: Firewall): FirewallSite {
    const externalId = externalIdOf(firewall);
    if (firewall.serial === undefined) {
      return this.#named(firewall.name) ?? this.#put({ id: undefined, externalId, name: firewall.name });
    }

    const { serial, name } = firewall;
    const known = this.#byExternalId.get(externalId);
    if (known) {
      const gainsName = name !== undefined && name !== known.name && known.name.toUpperCase() === externalId;
      return gainsName ? this.#put(Object.assign(known, { name })) : known;
    }

    // A site that was known by name alone keeps its link and its logs when its serial turns up.
    const nameOnly = name === undefined ? undefined : this.#byExternalId.get(externalIdOf({ name }));
    if (!nameOnly) return this.#put({ id: undefined, externalId, name: name ?? serial });
    this.#byExternalId.delete(nameOnly.externalId);
    return this.#put(Object.assign(nameOnly, { externalId }));
  }

  /** A name that several serials share, such as a factory default, matches none of them. */
  #named(name: string) {
    const nameOnly = this.#byExternalId.get(externalIdOf({ name }));
    if (nameOnly) return nameOnly;
    const wanted = name.toLowerCase();
    const namesakes = [...this.#byExternalId.values()].filter((site) => site.name.toLowerCase() === wanted);
    return namesakes.length === 1 ? namesakes[0] : undefined;
  }

  #put(site: FirewallSite) {
    this.#byExternalId.set(site.externalId, site);
    this.#changed.add(site);
    return site;
  }
}

/** Returns a firewall's site id: undefined for one that has no site yet. */
export type SiteIds = (firewall: Firewall) => number | undefined;

/** Serializes log writes until the transaction ends. */
export const lockFirewallLogs = (trx: Transaction) => advisoryLock(trx, 'fortinet firewalls');

/** Takes the log lock, and creates a site for each firewall that has none. */
export async function saveFirewalls(trx: Transaction, firewalls: Firewall[]): Promise<SiteIds> {
  await lockFirewallLogs(trx);
  const directory = await FirewallDirectory.load(trx);
  directory.place(firewalls);
  await directory.save(trx);
  return (firewall) => directory.siteOf(firewall).id;
}
