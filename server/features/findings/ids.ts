import { sql } from 'kysely';
import { sourceId, type SourceId } from '#contract/catalogue/index.ts';

/** Undoes `findingIdOf`. Both a source and a key may hold colons, so this goes by what is a source. */
export function splitFindingId(id: string): { source: SourceId; key: string } | undefined {
  for (const { index } of id.matchAll(/:/g)) {
    const source = sourceId.safeParse(id.slice(0, index)).data;
    if (source) return { source, key: id.slice(index + 1) };
  }
  return undefined;
}

/** A condition on a table with a finding's `source`, and its key in `keyColumn`. */
export function hasFindingId(id: string, keyColumn = 'key') {
  const found = splitFindingId(id);
  return found
    ? sql<boolean>`(source = ${found.source} and ${sql.ref(keyColumn)} = ${found.key})`
    : sql<boolean>`false`;
}
