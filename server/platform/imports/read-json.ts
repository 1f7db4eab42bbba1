import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { LRUCache } from 'lru-cache';
import { MIB } from '#contract/sizes.ts';
import { describeProblem, Refusal } from '#server/platform/problems/failure.ts';
import { paced } from '#server/platform/time/paced.ts';
import {
  LONGEST_NAME,
  matchHeader,
  missingColumns,
  rawRow,
  type Header,
  type Headings,
  type Outline,
  type Wanted,
} from './columns.ts';
import { outlineJson, type JsonRow } from './json-rows.ts';
import { checkRowCount, LONGEST_ROW, type RowSink } from './row-sink.ts';

const LONGEST_STRETCH = 2 * MIB;
/** Where the columns depend on the file, they are chosen among the fields of this many rows of each list. */
const OUTLINED_ROWS = 1000;
const MOST_OUTLINED_FIELDS = 1000;
/** As in `user.group.name`. */
const DEEPEST_FIELD = 3;

const LEADING_COMMENTS = /^(?:\s*\/\/.*\n){0,20}\s*/;
/** Must not match a CSV file's title in brackets. */
const JSON_START = /^(?:\{\s*["'}/]|\[\s*(?:[[\]{"/]|$))/;

export const looksLikeJson = (text: string) => JSON_START.test(text.replace(LEADING_COMMENTS, ''));

/** Reads a list of objects, an object that holds such a list, or one object a line. */
export async function readJson(text: string, wanted: Wanted, sink: RowSink) {
  checkStretches(text);
  const { rows, headerOf, depth } =
    typeof wanted === 'function' ? await chooseTable(text, wanted) : await findTable(text, wanted);

  for await (const { line, source } of paced(rows)) {
    const fields = readFields(source, depth);
    if (!fields) {
      sink.reject(line, describeProblem('import_not_an_object'));
      continue;
    }
    const header = headerOf(fields.keys);
    sink.offer(header.others.keys());
    sink.accept(rawRow(line, header, fields.values));
  }
}

function headerMatcher(columns: Headings) {
  const headers = new LRUCache<string, Header>({
    maxSize: LONGEST_ROW,
    sizeCalculation: (_, id) => id.length + 1,
    max: 100,
  });
  return (keys: string[]) => {
    const id = keys.join('\n');
    const header = headers.get(id) ?? matchHeader(keys, columns);
    headers.set(id, header);
    return header;
  };
}

async function findTable(text: string, columns: Headings) {
  const headerOf = headerMatcher(columns);
  const fits = ({ source }: JsonRow) => headerOf(readFields(source)?.keys ?? []).missing.length === 0;

  const rows = await findRows(text, fits);
  if (rows[0] && !(await someFit(rows, fits)))
    throw missingColumns(headerOf(readFields(rows[0].source)?.keys ?? []).missing);
  return { rows, headerOf, depth: 1 };
}

/** A tool nests its fields, and leaves out the empty ones, so a list is judged by those of all its first rows. */
async function chooseTable(text: string, choose: (outline: Outline) => Headings) {
  const { lists, whole } = tablesIn(text);
  const tables = [];
  for await (const rows of paced([...lists, whole])) {
    const keys = await keysOf(rows);
    if (keys.length > 0) tables.push({ rows, keys });
  }
  const [widest] = tables
    .filter(({ rows }) => rows !== whole)
    .toSorted((a, b) => b.keys.length - a.keys.length);
  const headerOf = headerMatcher(
    choose({ possible: tables.map(({ keys }) => keys), likeliest: (widest ?? tables[0])?.keys ?? [] }),
  );

  const missing = tables.map(({ keys }) => headerOf(keys).missing);
  const isEmpty = lists.length === 1 && lists[0]?.length === 0;
  const rows = tables.find((_, index) => missing[index]?.length === 0)?.rows ?? (isEmpty ? [] : undefined);
  if (!rows) throw missingColumns(missing.toSorted((a, b) => a.length - b.length)[0] ?? headerOf([]).missing);
  return { rows: withRowNumbers(rows), headerOf, depth: DEEPEST_FIELD };
}

function tablesIn(text: string): { lists: JsonRow[][]; whole: JsonRow[] } {
  const outline = outlineJson(text);
  if ('lists' in outline) return { lists: outline.lists, whole: [{ line: 1, source: text }] };
  const [first] = filledLines(text);
  if (first && readFields(first.source)) return { lists: [[...filledLines(text)]], whole: [] };
  throw new Refusal(400, 'import_bad_json', { line: outline.errorLine });
}

async function keysOf(rows: JsonRow[]) {
  const keys = new Set<string>();
  for await (const { source } of paced(rows.slice(0, OUTLINED_ROWS))) {
    for (const key of readFields(source, DEEPEST_FIELD)?.keys ?? [])
      if (keys.size < MOST_OUTLINED_FIELDS) keys.add(key);
  }
  return [...keys];
}

/** The parser builds a string or a run of spaces piece by piece, at 32 bytes a piece. Neither spans a bare quote. */
function checkStretches(text: string) {
  const boundary = /(?<!\\)"|.$/gs;
  for (let start = 0; boundary.test(text); start = boundary.lastIndex) {
    if (boundary.lastIndex - start > LONGEST_STRETCH) {
      throw new Refusal(413, 'import_json_value_too_long', { megabytes: LONGEST_STRETCH / MIB });
    }
  }
}

type Fits = (row: JsonRow) => boolean;

async function someFit(rows: JsonRow[], fits: Fits) {
  for await (const row of paced(rows)) if (fits(row)) return true;
  return false;
}

async function findRows(text: string, fits: Fits): Promise<JsonRow[]> {
  const outline = outlineJson(text);
  if ('errorLine' in outline) {
    const [first] = filledLines(text);
    if (first && fits(first)) return [...filledLines(text)];
    throw new Refusal(400, 'import_bad_json', { line: outline.errorLine });
  }

  const whole = { line: 1, source: text };
  const { lists } = outline;
  for (const list of lists) if (await someFit(list, fits)) return withRowNumbers(list);
  return lists[0] && lists.length === 1 && !fits(whole) ? withRowNumbers(lists[0]) : [whole];
}

function* filledLines(text: string): Generator<JsonRow> {
  let count = 0;
  for (let start = 0, line = 1; start < text.length; line += 1) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const source = text.slice(start, end).trim();
    start = end;
    if (source === '') continue;
    checkRowCount((count += 1));
    yield { line, source };
  }
}

/** When the JSON is all on one line, number the rows by their position instead. */
function withRowNumbers(rows: JsonRow[]) {
  const isOneLine = rows[0]?.line === rows.at(-1)?.line && rows.length > 1;
  return isOneLine ? rows.map(({ source }, index) => ({ line: index + 1, source })) : rows;
}

function readFields(source: string, depth = 1) {
  if (source.length > LONGEST_ROW || 'errorLine' in outlineJson(source)) return null;
  const root = parseTree(source, [], { allowTrailingComma: true });
  if (root?.type !== 'object') return null;

  const fields = { keys: [] as string[], values: [] as string[] };
  function add(object: Node, prefix: string, levelsLeft: number) {
    for (const { children: [key, value] = [] } of object.children ?? []) {
      const name = prefix + textOf(key, source);
      fields.keys.push(name);
      fields.values.push(textOf(value, source));
      // A long name would be copied into each field below it.
      if (value?.type === 'object' && levelsLeft > 1 && name.length < LONGEST_NAME)
        add(value, `${name}.`, levelsLeft - 1);
    }
  }
  add(root, '', depth);
  return fields;
}

function textOf(node: Node | undefined, source: string): string {
  if (!node || node.type === 'null') return '';
  if (node.type === 'string') return String(node.value);
  // Keep the source text, since a long id loses digits as a number.
  if (node.type === 'number') return source.slice(node.offset, node.offset + node.length);
  return JSON.stringify(getNodeValue(node));
}
