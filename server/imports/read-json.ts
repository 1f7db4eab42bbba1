import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { describeProblem, Refusal } from '#server/problems/failure.ts';
import { matchHeader, missingColumns, valuesByColumn, type Columns, type Header } from './columns.ts';
import { outlineJson, type JsonRow } from './json-rows.ts';
import type { RowSink } from './row-sink.ts';

const LONGEST_ROW = 1024 * 1024;

const LEADING_COMMENTS = /^(?:\s*\/\/.*\n){0,20}\s*/;
/** Not a CSV file's title in brackets. */
const JSON_START = /^(?:\{\s*["'}/]|\[\s*(?:[[\]{"/]|$))/;

export const looksLikeJson = (text: string) => JSON_START.test(text.replace(LEADING_COMMENTS, ''));

/** Reads a list of objects, an object that holds such a list, or one object a line. */
export function readJson(text: string, columns: Columns<string>, sink: RowSink) {
  const headers = new Map<string, Header>();
  const headerOf = (keys: string[]) => {
    const id = keys.join('\n');
    const header = headers.get(id) ?? matchHeader(keys, columns);
    headers.set(id, header);
    return header;
  };
  const fits = ({ source }: JsonRow) => headerOf(readFields(source)?.keys ?? []).missing.length === 0;

  const rows = findRows(text, fits);
  if (rows[0] && !rows.some(fits))
    throw missingColumns(headerOf(readFields(rows[0].source)?.keys ?? []).missing);

  for (const { line, source } of rows) {
    const fields = readFields(source);
    if (!fields) {
      sink.reject(line, describeProblem('import_not_an_object'));
      continue;
    }
    const header = headerOf(fields.keys);
    sink.ignore(header.ignored);
    sink.accept({ line, values: valuesByColumn(header, fields.values) });
  }
}

function findRows(text: string, fits: (row: JsonRow) => boolean): JsonRow[] {
  const outline = outlineJson(text);
  if ('errorLine' in outline) {
    const lines = text.split('\n').map((source, index) => ({ line: index + 1, source: source.trim() }));
    const rows = lines.filter(({ source }) => source !== '');
    if (rows[0] && fits(rows[0])) return rows;
    throw new Refusal(400, 'import_bad_json', { line: outline.errorLine });
  }

  const whole = { line: 1, source: text };
  const { lists } = outline;
  const rows =
    lists.find((list) => list.some(fits)) ?? (lists.length === 1 && !fits(whole) ? lists[0] : undefined);
  if (!rows) return [whole];

  // In JSON written on one line, a row's place in the list is the only way to point at it.
  const isOneLine = rows[0]?.line === rows.at(-1)?.line && rows.length > 1;
  return isOneLine ? rows.map(({ source }, index) => ({ line: index + 1, source })) : rows;
}

function readFields(source: string) {
  if (source.length > LONGEST_ROW || 'errorLine' in outlineJson(source)) return null;
  const root = parseTree(source, [], { allowTrailingComma: true });
  if (root?.type !== 'object') return null;

  const fields = (root.children ?? []).map((property) => property.children ?? []);
  return {
    keys: fields.map(([key]) => textOf(key, source)),
    values: fields.map(([, value]) => textOf(value, source)),
  };
}

function textOf(node: Node | undefined, source: string): string {
  if (!node || node.type === 'null') return '';
  if (node.type === 'string') return String(node.value);
  // As written, since a long id does not survive as a number.
  if (node.type === 'number') return source.slice(node.offset, node.offset + node.length);
  return JSON.stringify(getNodeValue(node));
}
