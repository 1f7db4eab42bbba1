// What a mapping says of a file's values, and what each answer on screen makes of it.
import type { CheckMapping, FileColumn, Mapping } from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { CheckKind } from '#contract/catalogue/own-sources.ts';
import { nameTable, valueKey } from '#contract/wildcards.ts';

export type Check = Pick<OwnCheck, 'pid' | 'kind' | 'name' | 'counts_only'>;

const WORST_FIRST = ['failed', 'skipped', 'passed'] as const;
export type Verdict = (typeof WORST_FIRST)[number];

/** The pid of a check or a hotel. Null leaves the rows out, and undefined is no answer yet. */
export type Target = number | null | undefined;

/** Stands for every value that has no answer of its own, but for an empty cell. */
export const ANY_OTHER = '*';

function lookUp<Meaning>(entries: (readonly [string, Meaning])[]) {
  const table = nameTable(entries);
  return (value: string) => {
    const meaning = table.exactly(value);
    return meaning === undefined ? table.byPattern(value) : meaning;
  };
}

/** The list with that value in it, or out of it. */
const placed = (list: string[], value: string, isIn: boolean) => [
  ...list.filter((other) => valueKey(other) !== valueKey(value)),
  ...(isIn ? [value] : []),
];

const NO_VERDICTS = { passed: [], failed: [], skipped: [] };
const blank = (pid: number): CheckMapping => ({ pid, selected_by: [], ...NO_VERDICTS });

const editChecks = (
  mapping: Mapping,
  pids: number[],
  edit: (rule: CheckMapping) => Partial<CheckMapping>,
) => ({
  ...mapping,
  checks: mapping.checks.map((rule) => (pids.includes(rule.pid) ? { ...rule, ...edit(rule) } : rule)),
});

/** Without a column every row is every listed check's, which is seldom meant of several that a column told apart. */
export function withCheckColumn(mapping: Mapping, heading: string | undefined): Mapping {
  const kept = heading === undefined && mapping.checks.length > 1 ? [] : mapping.checks;
  const checks = kept.map((rule) => ({ ...rule, selected_by: [] }));
  return { ...mapping, check_column: heading, skipped_checks: [], checks };
}

/** Where no column names the check: the checks that every row is for. */
export const withChecks = (mapping: Mapping, pids: number[]): Mapping => ({
  ...mapping,
  checks: pids.map((pid) => mapping.checks.find((rule) => rule.pid === pid) ?? blank(pid)),
});

/** Tells which check a value of the check column goes to. */
export const checkReader = ({ checks, skipped_checks }: Mapping) =>
  lookUp<number | null>([
    ...checks.flatMap(({ pid, selected_by }) => selected_by.map((value) => [value, pid] as const)),
    ...skipped_checks.map((value) => [value, null] as const),
  ]);

/** Gives a value of the check column to a check, or to none. A check that joins is read like the others of its kind. */
export function withCheckValue(
  mapping: Mapping,
  checks: Check[],
  value: string,
  pid: number | null,
): Mapping {
  const kindOf = (id: number | null) => checks.find((check) => check.pid === id)?.kind;
  const rules = [...mapping.checks];
  if (pid !== null && !rules.some((rule) => rule.pid === pid)) {
    const sibling = rules.find((rule) => kindOf(rule.pid) === kindOf(pid));
    rules.push({ ...(sibling ?? blank(pid)), pid, selected_by: [] });
  }
  return {
    ...mapping,
    skipped_checks: placed(mapping.skipped_checks, value, pid === null),
    checks: rules
      .map((rule) => ({ ...rule, selected_by: placed(rule.selected_by, value, rule.pid === pid) }))
      .filter(({ selected_by }) => selected_by.length > 0),
  };
}

/** The checks that some rows go to. */
const checksInUse = ({ check_column, checks: rules }: Mapping, checks: Check[]) =>
  checks.filter(({ pid }) =>
    rules.some((rule) => rule.pid === pid && (check_column === undefined || rule.selected_by.length > 0)),
  );

/** Only of an open check can a file say something by having no row, and not if it is about one hotel. */
export const canCoverAllHotels = (mapping: Mapping, checks: Check[]) =>
  mapping.hotel_column !== undefined && checksInUse(mapping, checks).some(({ kind }) => kind === 'open');

/** Checks of one kind whose result is asked for once. Open ones need no column: each row is then a finding. */
export interface ResultGroup {
  kind: CheckKind;
  checks: Check[];
  heading: string | undefined;
}

/** Where a column names the check, a status means the same for all. Otherwise each check reads the row its own way. */
export function resultGroups(mapping: Mapping, checks: Check[]): ResultGroup[] {
  const groups: ResultGroup[] = [];
  for (const check of checksInUse(mapping, checks)) {
    const { kind } = check;
    const heading = mapping.checks.find(({ pid }) => pid === check.pid)?.passed_column;
    const group =
      mapping.check_column && groups.find((other) => other.kind === kind && other.heading === heading);
    if (group) group.checks.push(check);
    else groups.push({ kind, checks: [check], heading });
  }
  return groups;
}

export const holdsNumbers = (column: FileColumn | undefined) =>
  column?.values.some(({ value }) => /^\d+$/.test(value)) ?? false;

/** What the former column's values meant says nothing of this one's: "true" may be "reported" or "clicked". */
export const withResultColumn = (mapping: Mapping, pids: number[], heading: string | undefined): Mapping =>
  editChecks(mapping, pids, () => ({ passed_column: heading, ...NO_VERDICTS }));

/** Tells what a value means to those checks, if they all agree. */
export function verdictReader(mapping: Mapping, pids: number[]) {
  const readers = mapping.checks
    .filter(({ pid }) => pids.includes(pid))
    .map((rule) =>
      lookUp(WORST_FIRST.flatMap((verdict) => rule[verdict].map((value) => [value, verdict] as const))),
    );
  return (value: string): Verdict | undefined => {
    const [first, ...others] = readers.map((read) => read(value));
    return others.every((other) => other === first) ? first : undefined;
  };
}

export const withVerdict = (mapping: Mapping, pids: number[], value: string, verdict: Verdict): Mapping =>
  editChecks(mapping, pids, (rule) =>
    Object.fromEntries(WORST_FIRST.map((each) => [each, placed(rule[each], value, each === verdict)])),
  );

export function withHotels(mapping: Mapping, answers: { name: string; pid: Target }[]): Mapping {
  const keys = new Set(answers.map(({ name }) => valueKey(name)));
  const given = answers.flatMap(({ name, pid }) => (pid === undefined ? [] : { name, pid }));
  return {
    ...mapping,
    hotels: [...mapping.hotels.filter(({ name }) => !keys.has(valueKey(name))), ...given],
  };
}

export const columnOf = (columns: FileColumn[], heading: string | undefined) =>
  columns.find((column) => heading !== undefined && valueKey(column.heading) === valueKey(heading));

/** Whether a file has every column that the mapping reads. */
export function canRead(mapping: Mapping, columns: FileColumn[]): boolean {
  const { hotel_column, subject_column, id_column, detail_column, total_column, check_column } = mapping;
  const results = mapping.checks.map(({ passed_column }) => passed_column);
  return [
    hotel_column,
    subject_column,
    id_column,
    detail_column,
    total_column,
    check_column,
    ...results,
  ].every((heading) => heading === undefined || columnOf(columns, heading));
}

export type Lack = 'hotel' | 'checks' | 'result' | 'subject';

/** The first thing to choose before any row can be read. `hotel` is that of a file with no such column. */
export function lackOf(mapping: Mapping, checks: Check[], hotel: string | undefined): Lack | undefined {
  const used = checksInUse(mapping, checks);
  const { subject_column, id_column, detail_column, total_column } = mapping;
  const isNameless = ({ kind, counts_only }: Check) =>
    !counts_only && !subject_column && !(kind === 'open' ? (id_column ?? detail_column) : total_column);

  if (mapping.hotel_column === undefined && hotel === undefined) return 'hotel';
  if (used.length === 0) return 'checks';
  if (resultGroups(mapping, checks).some(({ kind, heading }) => kind === 'share' && !heading))
    return 'result';
  if (used.some(isNameless)) return 'subject';
}
