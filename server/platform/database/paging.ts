import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import { Refusal } from '#server/platform/problems/failure.ts';

/** An unpaged list is built in memory, and a group's firewall logs run to millions of rows. */
export const LONGEST_WHOLE_LIST = 250_000;

export interface ListRequest<Column extends string> {
  limit?: number;
  offset?: number;
  search?: string;
  search_in?: 'all';
  sort?: Column | `-${Column}`;
}

/** A column that a search looks in, or a condition of its own. */
export type Searched = string | ((text: string) => Expression<boolean>);

export interface ListRules<Column extends string> {
  search: Searched | Searched[];
  /** The other text that the list's screen shows, for `search_in=all`. */
  searchAlso?: Searched[];
  /** What each name in `sort` orders by: a column, or an expression such as `sortKey('sites.name')`. */
  sorts: Record<Column, string | Expression<unknown>>;
  defaultSort: NoInfer<Column | `-${Column}`>;
  /** Columns that make the order total, so that pages neither repeat nor skip a row. */
  tieBreak: (string | Expression<unknown>)[];
  /** For a sort on a left-joined table that always matches: that table's key, so the planner can start from it. */
  joined?: Partial<Record<NoInfer<Column>, string>>;
  /** For few but costly rows, such as sums: count them in the page's query rather than compute them twice. */
  isCostly?: true;
}

/** Orders text as people read it, alike on every database: whatever its case and accents, and PC-2 before PC-10. */
export const sortKey = (column: string) => sql<string>`sort_key(${sql.ref(column)}) collate "C"`;

/** `strpos`, unlike `like`, has no wildcards to escape. */
export function matches(searched: Searched[], search: string): Expression<boolean> {
  const tests = searched.map((column) =>
    typeof column === 'string' ? sql`strpos(fold(${sql.ref(column)}), fold(${search})) > 0` : column(search),
  );
  return sql<boolean>`(${sql.join(tests, sql` or `)})`;
}

/** Reads a `sort` parameter, such as `-name`. */
export const orderOf = <Column extends string>(sort: Column | `-${Column}`) =>
  ({ column: sort.replace(/^-/, '') as Column, direction: sort.startsWith('-') ? 'desc' : 'asc' }) as const;

/** Sorts and pages a query, for a list that searches and counts in a way of its own. */
export async function readPage<DB, From extends keyof DB, Row, Column extends string>(
  query: SelectQueryBuilder<DB, From, Row>,
  { limit, offset, sort }: ListRequest<NoInfer<Column>>,
  rules: Omit<ListRules<Column>, 'search'>,
) {
  const { column, direction } = orderOf<Column>(sort ?? rules.defaultSort);
  const joinedKey = rules.joined?.[column];
  let sorted = joinedKey ? query.where(sql.ref(joinedKey), 'is not', null) : query;
  for (const key of [rules.sorts[column], ...rules.tieBreak])
    sorted = sorted.orderBy(sql`${typeof key === 'string' ? sql.ref(key) : key}`, direction);
  sorted = sorted.limit(limit ?? LONGEST_WHOLE_LIST + 1);
  if (offset) sorted = sorted.offset(offset);

  const rows = await sorted.execute();
  if (limit === undefined && rows.length > LONGEST_WHOLE_LIST)
    throw new Refusal(413, 'list_too_long', { most: LONGEST_WHOLE_LIST });
  return rows;
}

/** Searches, sorts and pages a query in SQL. `total` counts what matches, before paging. */
export async function page<DB, From extends keyof DB, Row, Column extends string>(
  query: SelectQueryBuilder<DB, From, Row>,
  request: ListRequest<NoInfer<Column>>,
  rules: ListRules<Column>,
) {
  const { limit, offset, search, search_in } = request;
  const searched = [rules.search, (search_in && rules.searchAlso) ?? []].flat();
  const matching = search ? query.where(matches(searched, search)) : query;
  // A search may scan every row for both its page and its count, so the two run in parallel.
  const isCountedAtOnce = Boolean(search) && limit !== undefined && !rules.isCostly;
  const counted = matching.$if(rules.isCostly === true, (all) =>
    all.select(sql<number>`count(*) over ()`.as('matched')),
  );
  const [rows, total] = await Promise.all([
    readPage(counted.$castTo<Row & { matched?: number }>(), request, rules),
    isCountedAtOnce ? count(matching) : undefined,
  ]);
  const isWhole = !offset && (limit === undefined || rows.length < limit);
  return { rows, total: isWhole ? rows.length : (total ?? rows[0]?.matched ?? (await count(matching))) };
}

async function count<DB, From extends keyof DB, Row>(query: SelectQueryBuilder<DB, From, Row>) {
  // A window function counts the rows after `group by`, where a plain count would count within each.
  const isGrouped = query.toOperationNode().groupBy !== undefined;
  const total = isGrouped ? sql<number>`count(*) over ()` : sql<number>`count(*)`;
  const row = await query
    .clearSelect()
    .select(total.as('total'))
    .limit(1)
    .$castTo<{ total: number }>()
    .execute();
  return row[0]?.total ?? 0;
}
