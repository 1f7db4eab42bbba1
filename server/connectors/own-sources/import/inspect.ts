import { MOST_MAPPED_VALUES, type FileColumn, type Mapping } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { groupBy } from '#contract/group-by.ts';
import { LONGEST_NAME, simplify, type Outline } from '#server/platform/imports/columns.ts';
import { scanTable } from '#server/platform/imports/scan-table.ts';
import { cleanText } from '#server/platform/imports/values.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { chooseLayout, headerFor } from './choose-layout.ts';
import { guessMapping, mappingOfOwnColumns } from './guess.ts';
import type { Hotel } from './hotel-names.ts';
import type { Layout } from './layout.ts';
import { ValueCounts } from './value-counts.ts';

const MOST_COLUMNS = 200;

type Source = Pick<OwnSource, 'checks' | 'mapping'>;

/** A mapping names a column by its heading, so it cannot use one that has none, or shares it. */
function usableHeadings(headings: string[]) {
  const groups = groupBy(headings.map(cleanText), simplify);
  groups.delete('');
  return [...groups.values()]
    .flatMap((group) => (group.length === 1 && group[0].length <= LONGEST_NAME ? group : []))
    .slice(0, MOST_COLUMNS);
}

async function readColumns(file: Uint8Array, source: Source, encoding?: string) {
  const counts = new Map<string, ValueCounts>();
  let fits: Layout['kind'] | undefined;

  function choose(outline: Outline) {
    const layout = chooseLayout(source, outline);
    const header = headerFor(layout, outline);
    fits = header && layout.kind;
    const headings = usableHeadings(header ?? outline.likeliest);
    if (headings.length === 0) throw new Refusal(400, 'own_no_header');
    for (const heading of headings) counts.set(heading, new ValueCounts());
    return Object.fromEntries(headings.map((heading) => [heading, { required: true }]));
  }
  const { notes } = await scanTable(file, choose, {
    encoding,
    accept({ values }) {
      for (const [heading, column] of counts) column.add(cleanText(values.get(heading) ?? ''));
    },
    // A dry run names these.
    reject: () => undefined,
  });

  const columns = [...counts].map(([heading, column]): FileColumn => ({
    heading,
    values: column.commonest(MOST_MAPPED_VALUES),
    value_count: column.size,
  }));
  return { columns, fits: fits ?? null, notes };
}

/** Without what has been deleted since it was saved. The rows of a deleted check are skipped. */
function pruned(mapping: Mapping, { checks }: Source, hotels: Hotel[]): Mapping {
  const pids = new Set(hotels.map(({ pid }) => pid));
  const kept = mapping.checks.filter(({ pid }) => checks.some((check) => check.pid === pid));
  const wanted = new Set(kept.flatMap(({ selected_by }) => selected_by));
  const orphaned = mapping.checks.flatMap(({ selected_by }) =>
    selected_by.filter((value) => !wanted.has(value)),
  );
  return {
    ...mapping,
    hotels: mapping.hotels.filter(({ pid }) => pid === null || pids.has(pid)),
    skipped_checks: [...new Set([...mapping.skipped_checks, ...orphaned])].slice(0, MOST_MAPPED_VALUES),
    checks: kept,
  };
}

/** A file's columns, and a mapping to start from. No I/O. */
export async function inspectFile(file: Uint8Array, source: Source, hotels: Hotel[], encoding?: string) {
  const read = await readColumns(file, source, encoding);
  const saved = source.mapping && pruned(source.mapping, source, hotels);
  if (saved && read.fits === 'mapping') return { ...read, mapping: saved };

  const guess =
    read.fits === 'columns'
      ? mappingOfOwnColumns(read.columns, source.checks)
      : guessMapping(read.columns, source.checks, hotels);
  return { ...read, mapping: { ...guess, hotels: saved?.hotels ?? [] } };
}
