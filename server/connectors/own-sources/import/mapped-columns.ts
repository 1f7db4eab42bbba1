import type { CheckMapping, Mapping } from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { groupBy } from '#contract/group-by.ts';
import { memoize } from '#contract/memoize.ts';
import { nameTable, valueKey } from '#contract/wildcards.ts';
import type { Layout, Verdict } from './layout.ts';

/** Of a value that is listed twice, the worse meaning holds. */
const VERDICTS = ['failed', 'skipped', 'passed'] as const;

function lookUp<Meaning>(entries: (readonly [string, Meaning])[]) {
  const table = nameTable(entries);
  return memoize((value: string) => table.exactly(value) ?? table.byPattern(value));
}

function verdictReader(mapped: CheckMapping): (value: string) => Verdict | undefined {
  if (!mapped.passed_column) return () => 'failed';
  return lookUp(VERDICTS.flatMap((verdict) => mapped[verdict].map((value) => [value, verdict] as const)));
}

/** The rows of a check that has since been deleted are skipped, and its column is not missed. */
export function mappedLayout(mapping: Mapping, all: OwnCheck[]): Layout {
  const checkOf = (pid: number) => all.filter((check) => check.pid === pid);
  const live = mapping.checks.filter(({ pid }) => checkOf(pid).length > 0);
  const checks = live.flatMap(({ pid }) => checkOf(pid));
  const readers = new Map(live.map((each) => [each.pid, { ...each, verdictOf: verdictReader(each) }]));

  const selections = mapping.checks.flatMap(({ pid, selected_by }) =>
    [...new Set(selected_by.map(valueKey))].map((value) => ({ value, pid })),
  );
  const selected = lookUp<OwnCheck[]>([
    ...[...groupBy(selections, ({ value }) => value)].map(
      ([value, group]) => [value, group.flatMap(({ pid }) => checkOf(pid))] as const,
    ),
    ...mapping.skipped_checks.map((value): [string, OwnCheck[]] => [value, []]),
  ]);

  const columns = {
    hotel: mapping.hotel_column,
    check: mapping.check_column,
    subject: mapping.subject_column,
    id: mapping.id_column,
    detail: mapping.detail_column,
    total: mapping.total_column,
  };
  const headings = [...Object.values(columns), ...live.map(({ passed_column }) => passed_column)];
  return {
    kind: 'mapping',
    headings: Object.fromEntries(
      headings.flatMap((heading) => (heading ? [[heading, { required: true }]] : [])),
    ),
    columns,
    hotels: mapping.hotels,
    checks,
    checksOf: columns.check ? selected : () => checks,
    passedColumn: ({ pid }) => readers.get(pid)?.passed_column,
    verdictOf: ({ pid }, value) => readers.get(pid)?.verdictOf(value),
  };
}
