// The sources as they were, from the versions of the weights, which no later edit or deletion changes.
import { sql } from 'kysely';
import { inSourceOrder, type OwnSourceId, type SourceId } from '#contract/catalogue/index.ts';
import { ownSourceId } from '#contract/catalogue/own-sources.ts';
import { groupBy } from '#contract/group-by.ts';
import type { SourceTemplateId } from '#contract/own-source-templates.ts';
import type { Database } from '#server/platform/database/database.ts';

/** Its first and last instant. With no `start`, all that came before `end`. */
interface Span {
  start?: Date;
  end: Date;
}

/** Each source of each version that was the newest at some moment of the span. The first version has no beginning. */
const entriesWithin = ({ start, end }: Span) => sql`
  scoring_models, jsonb_each(model) as each (source, entry)
  where (created_at <= ${end} or version = 1)
    and version >= (select coalesce(max(version), 1) from scoring_models where created_at <= ${start ?? null})`;

/** Those that existed at some moment of the span. */
export async function readSourceIds(db: Database, span: Span): Promise<SourceId[]> {
  const { rows } = await sql<{
    source: SourceId;
  }>`select distinct source from ${entriesWithin(span)}`.execute(db);
  return inSourceOrder(rows.map(({ source }) => source));
}

/** What an own source and one of its checks were called together. A source with no check has nulls. */
export interface Naming {
  source: OwnSourceId;
  sourceName: string;
  template: SourceTemplateId | null;
  check: string | null;
  checkName: string | null;
  firstVersion: number;
  lastVersion: number;
}

/** By source, oldest first, and within one the latest names last. */
export async function readNamings(db: Database, span: Span): Promise<Naming[]> {
  const sources = await db.selectFrom('own_sources').select(['id', 'template']).orderBy('id').execute();
  if (sources.length === 0) return [];

  const { rows } = await sql<Omit<Naming, 'template'>>`
    select source, name as "sourceName", category ->> 'id' as "check", category ->> 'name' as "checkName",
      min(version) as "firstVersion", max(version) as "lastVersion"
    from (
      select version, source, entry ->> 'name' as name, entry -> 'categories' as categories
      from ${entriesWithin(span)} and entry ->> 'name' is not null
    ) own
    left join jsonb_array_elements(categories) with ordinality as listed (category, place) on true
    group by 1, 2, 3, 4
    order by "lastVersion", min(place), (category ->> 'id') collate "C"`.execute(db);
  const bySource = groupBy(rows, ({ source }) => source);
  return sources.flatMap(({ id, template }) =>
    (bySource.get(ownSourceId(id)) ?? []).map((row) => ({ ...row, template })),
  );
}

export interface PastSource extends Pick<Naming, 'template'> {
  id: OwnSourceId;
  name: string;
  checks: { id: string; name: string }[];
}

/** The own sources that existed in the span, with every check that they had in it, under their last names. */
export async function readPastSources(db: Database, span: Span): Promise<PastSource[]> {
  const namings = await readNamings(db, span);
  const bySource = groupBy(namings, ({ source }) => source);
  const latest = new Map(namings.map((naming) => [naming.source, naming]));
  return Array.from(latest, ([id, { sourceName: name, template }]) => {
    const checks = (bySource.get(id) ?? []).flatMap(({ check, checkName }) =>
      check === null ? [] : [[check, { id: check, name: checkName ?? check }] as const],
    );
    return { id, name, template, checks: [...new Map(checks).values()] };
  });
}
