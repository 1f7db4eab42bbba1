import { Refusal } from '#server/platform/problems/failure.ts';

interface Heading {
  /** A file without it is refused, and a row that leaves it empty is rejected. */
  required?: boolean;
  /** The column that a file may have in place of this required one. */
  unless?: string;
  /** Lets a row leave a required column empty, for the importer to judge. */
  mayBeEmpty?: boolean;
  /** Other headings that people give it. Case, accents, spaces and punctuation never matter. */
  aliases?: readonly string[];
}
export type Headings = Record<string, Heading>;

interface Column extends Heading {
  /** The most characters in one value. */
  longest: number;
}
export type Columns<Name extends string> = Record<Name, Column>;

/** What a file shows of itself before its rows are read. */
export interface Outline {
  /** The headings of each line, or JSON list, that could be the table's. */
  possible: string[][];
  likeliest: string[];
}

/** The columns to read, or how to choose them where they depend on the file. */
export type Wanted = Headings | ((outline: Outline) => Headings);

/** One row as a file format gives it: values by column, not yet checked. */
export interface RawRow {
  line: number;
  values: Map<string, string>;
  /** The value under a heading that names no column. */
  under(heading: string): string | undefined;
}

/** Only this much of a name is compared. */
export const LONGEST_NAME = 200;

/** Normalizes a name, so that "False Positive" and `false_positive` match. */
export const simplify = (name: string) =>
  name
    .slice(0, LONGEST_NAME)
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, '');

export interface Header {
  /** The position of each column that was found. */
  positions: Map<string, number>;
  missing: string[];
  /** Columns that two headings both claim. */
  repeated: string[];
  /** The position of each heading that names no column. */
  others: Map<string, number>;
}

/** Matches headings to columns. A column's own name wins over an alias, and an earlier alias over a later. */
export function matchHeader(headings: string[], columns: Headings): Header {
  const simple = headings.map(simplify);
  const header: Header = { positions: new Map(), missing: [], repeated: [], others: new Map() };

  for (const [name, { aliases = [], required }] of Object.entries(columns)) {
    const spelling = [name, ...aliases].map(simplify).find((candidate) => simple.includes(candidate));
    if (spelling === undefined) {
      if (required) header.missing.push(name);
      continue;
    }
    header.positions.set(name, simple.indexOf(spelling));
    if (simple.indexOf(spelling) !== simple.lastIndexOf(spelling)) header.repeated.push(name);
  }

  const used = new Set(header.positions.values());
  for (const [position, heading] of headings.entries()) {
    if (heading !== '' && !used.has(position) && !header.others.has(heading))
      header.others.set(heading, position);
  }
  header.missing = header.missing.filter((name) => !header.positions.has(columns[name]?.unless ?? name));
  return header;
}

export function rawRow(line: number, { positions, others }: Header, cells: string[]): RawRow {
  const values = new Map<string, string>();
  for (const [name, position] of positions) values.set(name, cells[position] ?? '');
  return { line, values, under: (heading) => cells[others.get(heading) ?? -1] };
}

export const missingColumns = (missing: string[]) =>
  new Refusal(400, 'import_missing_columns', { columns: missing.join(', '), count: missing.length });
