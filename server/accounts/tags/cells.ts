// Several tags in one cell of a file, as our exports write them: `Brand: Harbour; Region: Iberia`.
import { parseTag } from '#contract/tags.ts';
import { excerpt } from '#server/platform/imports/values.ts';
import { Failure } from '#server/platform/problems/failure.ts';

/** A value may hold these too, so they separate only where a name and its colon follow. */
const SEPARATOR = /[,;|\n](?=[^,;|\n:]+:)/;

const withoutSpaces = (text: string) => text.replaceAll(/\s/g, '');

export const writeTags = (tags: string[]) =>
  tags
    .map(parseTag)
    .map(({ name, value }) => `${name}: ${value}`)
    .join('; ');

/** `stored` are the record's own tags, which come back whole whatever punctuation they hold. */
export function readTagCell(cell: string, stored: string[] = []): string[] {
  if (withoutSpaces(cell) === withoutSpaces(writeTags(stored))) return stored;
  const tags = cell.split(SEPARATOR);
  const other = tags.find((tag) => !tag.includes(':'));
  if (other !== undefined) throw new Failure('import_not_a_tag', { value: excerpt(other) });
  return tags;
}
