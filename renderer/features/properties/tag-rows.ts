// A hotel's tags as its form holds them: rows that may be half typed.
import { compareNames } from '#contract/names.ts';
import { tagKey, tagNameFault, type TagFault, type Tags } from '#contract/tags.ts';

export interface TagRow {
  name: string;
  value: string;
}

export const rowsOf = (tags: Tags = {}): TagRow[] =>
  Object.entries(tags)
    .map(([name, value]) => ({ name, value }))
    .toSorted((a, b) => compareNames(a.name, b.name));

/** A row with no value is no tag. They come in one order, so that two sets can be compared. */
export const tagsOf = (rows: TagRow[]): Tags =>
  Object.fromEntries(
    rows
      .map(({ name, value }) => [name.trim(), value.trim()] as const)
      .filter(([, value]) => value !== '')
      .toSorted(([a], [b]) => compareNames(a, b)),
  );

export function nameFault({ name, value }: TagRow, index: number, rows: TagRow[]): TagFault | undefined {
  if (name.trim() === '' && value.trim() === '') return undefined;
  const isRepeated = rows.slice(0, index).some((row) => tagKey(row.name.trim()) === tagKey(name.trim()));
  return tagNameFault(name.trim()) ?? (isRepeated ? { code: 'tag_repeated', values: { name } } : undefined);
}
