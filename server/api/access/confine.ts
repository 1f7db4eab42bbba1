import {
  CompiledQuery,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type DatabaseConnection,
  type QueryResult,
} from 'kysely';
import type { Database, Tables } from '#server/platform/database/database.ts';
import type { HotelRights } from './hotel-rights.ts';
import { HOTEL_IDS, ROW_POLICIES } from './row-policies.ts';

type Policies = typeof ROW_POLICIES;

const wordsOf = (text: string) => text.match(/\w+/g) ?? [];

/**
 * Hides each table that a query names behind a `with` query of the same name, which has only the permitted rows.
 * That reaches joins, subqueries and raw SQL alike, and the planner inlines it.
 */
function shadowTables(query: CompiledQuery, hotelIds: number[], policies: Policies): CompiledQuery {
  if (!/^\s*select\b/i.test(query.sql)) throw new Error('A confined database only takes plain selects.');

  const words = new Set(wordsOf(query.sql));
  const shadows: string[] = [];
  for (const [table, policy] of Object.entries(policies).toReversed()) {
    if (policy === true || !words.has(table)) continue;
    if (policy === false) throw new Error(`A confined database has no table "${table}".`);
    shadows.unshift(`${table} as not materialized (select * from ${table} where ${policy})`);
    for (const word of wordsOf(policy)) words.add(word);
  }
  if (shadows.length === 0) return query;

  const prefix = `with ${shadows.join(', ')} `.replaceAll(HOTEL_IDS, `'{${hotelIds.join()}}'::integer[]`);
  return CompiledQuery.raw(prefix + query.sql, [...query.parameters]);
}

/** The database, or a transaction, as if it held only these hotels. It is for reading. */
export function confine(db: Database, hotels: HotelRights, policies = ROW_POLICIES): Database {
  if (hotels === 'all') return db;

  const connection: DatabaseConnection = {
    executeQuery: <Row>(query: CompiledQuery) =>
      db.executeQuery(shadowTables(query, hotels, policies)) as Promise<QueryResult<Row>>,
    streamQuery() {
      throw new Error('A confined database does not stream.');
    },
  };
  const driver = Object.assign(new DummyDriver(), {
    acquireConnection: () => Promise.resolve(connection),
    beginTransaction: () => Promise.reject(new Error('Begin the transaction first, then confine it.')),
  });
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new PostgresAdapter(),
      createIntrospector: (kysely) => new PostgresIntrospector(kysely),
      createQueryCompiler: () => new PostgresQueryCompiler(),
    },
  });
}
