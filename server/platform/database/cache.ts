import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { MIB } from '#contract/sizes.ts';
import type { Database } from './database.ts';
import { prepared } from './prepared.ts';

/** Enough for the dashboards of about 2,000 hotels. */
const CAPACITY_BYTES = 32 * MIB;

/** Holds what is computed from daily records, medals and hotels, until any server changes those. */
export interface Cache {
  /** Values are shared by all callers, so `compute` is given the whole database. Not for use in a transaction. */
  get<Value extends object>(key: string, compute: (db: Database) => Promise<Value>): Promise<Value>;
  /** The same, but the value outlives such changes. It suits finished days, under a key that names all it rests on. */
  keep: Cache['get'];
}

/** Invalidates every server's cache, from the moment that the transaction commits. */
export async function bumpDataVersion(db: Database): Promise<void> {
  await db
    .updateTable('installation')
    .set({ data_version: sql`data_version + 1` })
    .execute();
}

const readInstallation = prepared((db) => db.selectFrom('installation').select('data_version'));

const createStore = (db: Database) =>
  new LRUCache<string, object, (db: Database) => Promise<object>>({
    maxSize: CAPACITY_BYTES,
    sizeCalculation: (value) => (value instanceof Buffer ? value : JSON.stringify(value)).length,
    fetchMethod: (_key, _stale, { context: compute }) => compute(db),
    // Whoever waits for a value still gets it if it is evicted meanwhile.
    ignoreFetchAbort: true,
  });

export function createCache(db: Database): Cache {
  const values = createStore(db);
  const kept = createStore(db);
  let cachedVersion: number | undefined;

  return {
    async get<Value extends object>(key: string, compute: (db: Database) => Promise<Value>) {
      const version = (await readInstallation(db))?.data_version;
      if (version !== cachedVersion) values.clear();
      cachedVersion = version;
      return (await values.forceFetch(`${version} ${key}`, { context: compute })) as Value;
    },
    async keep<Value extends object>(key: string, compute: (db: Database) => Promise<Value>) {
      return (await kept.forceFetch(key, { context: compute })) as Value;
    },
  };
}
