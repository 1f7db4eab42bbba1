// A hotel's tags, status and expected machines, from a file. Older files have such columns for purposes of their own,
// so a value that cannot be read never costs its row: it is left out, with a note.
import { z } from 'zod';
import type { QueryOf } from '#contract/call.ts';
import type { importProperties } from '#contract/calls/list-imports.ts';
import { HOTEL_STATUSES, MOST_MACHINES, type PropertyFields } from '#contract/calls/properties.ts';
import { LANGUAGES } from '#contract/fields.ts';
import type { Problem } from '#contract/problem.ts';
import { parseTag, tagKey, tagList, tagNameFault } from '#contract/tags.ts';
import { readTagCell } from '#server/accounts/tags/cells.ts';
import type { Speller } from '#server/accounts/tags/spelling.ts';
import { simplify } from '#server/platform/imports/columns.ts';
import type { Row } from '#server/platform/imports/read-table.ts';
import { cleanText, excerpt } from '#server/platform/imports/values.ts';
import { describeProblem, Failure } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';

export type Extras = Required<Pick<PropertyFields, 'tags' | 'status' | 'expected_machines'>>;
export type HotelImportQuery = QueryOf<typeof importProperties>;

type Meaning = { field: keyof Extras } | { tagName: string };

const MOST_OFFERED_COLUMNS = 50;

const labelsOf = (key: string) => LANGUAGES.map((language) => translator(language)(key));
const byWords = <Value>(entries: [Value, string[]][]) =>
  new Map(entries.flatMap(([value, words]) => words.map((word) => [simplify(word), value])));

const FIELDS = byWords<keyof Extras>([
  ['tags', labelsOf('hotelTags.label')],
  ['status', labelsOf('hotelStatus.label')],
  ['expected_machines', labelsOf('hotelForm.expectedMachines')],
]);
const STATUSES = byWords(
  HOTEL_STATUSES.map((status) => [
    status,
    [...labelsOf(`hotelStatus.names.${status}`), ...labelsOf(`hotelStatus.choices.${status}`)],
  ]),
);
/** What our own exports and answers hold beside a hotel's fields. */
const BOOKKEEPING = new Set(
  ['pid', 'thumbnail', 'created_at', 'updated_at']
    .concat(labelsOf('common.id'), labelsOf('properties.fields.administrators'))
    .map(simplify),
);
/** Each in its languages. These become tags unasked, as do the names that hotels already have. */
const USUAL_NAMES = [
  ['Region', 'Région'],
  ['Brand', 'Marque'],
];

const headingsIn = (list = '') => new Set(list.split(',').filter(Boolean).map(simplify));

/** Decides what each heading beyond the fixed columns means, and remembers it for the preview. */
export function extraColumns(namesInUse: string[], query: HotelImportQuery) {
  const [chosen, declined] = [headingsIn(query.tag_columns), headingsIn(query.ignored_columns)];
  const meanings = new Map<string, Meaning>();
  const offered: { heading: string; is_tag: boolean }[] = [];
  const inUse = (wanted: string) => namesInUse.find((name) => tagKey(name) === tagKey(wanted));

  function tagNameOf(heading: string) {
    if (declined.has(simplify(heading))) return undefined;
    const usual = USUAL_NAMES.find((names) => names.some((name) => tagKey(name) === tagKey(heading))) ?? [];
    const known = [heading, ...usual].map(inUse).find(Boolean);
    const spelled = usual.find((name) => name.toLowerCase() === heading.toLowerCase());
    return known ?? spelled ?? (chosen.has(simplify(heading)) ? heading : undefined);
  }

  function meaningOf(heading: string): Meaning | undefined {
    const simple = simplify(heading);
    const field = FIELDS.get(simple);
    if (field) return declined.has(simple) ? undefined : { field };
    if (BOOKKEEPING.has(simple) || tagNameFault(heading)) return undefined;

    const tagName = tagNameOf(heading);
    if (tagName || offered.length < MOST_OFFERED_COLUMNS) offered.push({ heading, is_tag: Boolean(tagName) });
    return tagName ? { tagName } : undefined;
  }

  function takesExtra(heading: string) {
    const meaning = meaningOf(cleanText(heading));
    if (meaning) meanings.set(heading, meaning);
    return meaning !== undefined;
  }

  return { takesExtra, meanings, offered };
}

function readStatus(value: string) {
  const status = STATUSES.get(simplify(value));
  if (!status) throw new Failure('import_not_a_status', { value: excerpt(value) });
  return status;
}

/** A spreadsheet may write 1 200, 1,200 or 40.0. */
const WHOLE_NUMBER = /^(\d+|\d{1,3}(?:[ ,.'’]\d{3})+)(?:[.,]00?)?$/;

function readMachines(value: string) {
  const count = Number(WHOLE_NUMBER.exec(value)?.[1]?.replaceAll(/\D/g, ''));
  if (count >= 1 && count <= MOST_MACHINES) return count;
  throw new Failure('import_not_a_count', { value: excerpt(value), most: MOST_MACHINES });
}

/** A JSON file may hold them as `GET /properties` gives them. */
function tagsIn(cell: string, stored: Extras['tags']): [string, string][] {
  if (!cell.startsWith('{')) {
    return readTagCell(cell, tagList(stored))
      .map(parseTag)
      .map(({ name, value }) => [name, value]);
  }
  try {
    return Object.entries(z.record(z.string(), z.string()).parse(JSON.parse(cell)));
  } catch {
    throw new Failure('import_not_a_tag', { value: excerpt(cell) });
  }
}

export function extrasReader(meanings: Map<string, Meaning>, speller: Speller) {
  const leftOut = new Map<string, { line: number; problem: Problem; count: number }>();

  function withCell(extras: Extras, meaning: Meaning, cell: string): Extras {
    if ('tagName' in meaning) return { ...extras, tags: speller.withTag(extras.tags, meaning.tagName, cell) };
    if (meaning.field === 'status') return { ...extras, status: readStatus(cell) };
    if (meaning.field === 'expected_machines') return { ...extras, expected_machines: readMachines(cell) };
    const tags = tagsIn(cell, extras.tags).reduce(
      (all, entry) => speller.withTag(all, ...entry),
      extras.tags,
    );
    return { ...extras, tags };
  }

  return {
    /** What the row does not name keeps its stored value. */
    read(this: void, { line, extras: cells = [] }: Row<string>, stored: Extras): Extras {
      let extras = stored;
      for (const [heading, cell] of cells) {
        const meaning = meanings.get(heading);
        try {
          if (meaning) extras = withCell(extras, meaning, cell);
        } catch (error) {
          if (!(error instanceof Failure)) throw error;
          const first = leftOut.get(heading) ?? { line, problem: error.problem, count: 0 };
          leftOut.set(heading, { ...first, count: first.count + 1 });
        }
      }
      return extras;
    },

    /** For each column with values that were left out: how many, and why the first was. */
    notes: (): Problem[] =>
      [...leftOut].flatMap(([heading, { line, problem, count }]) => [
        describeProblem('import_values_left_out', { column: excerpt(heading), line, count }),
        problem,
      ]),
  };
}
