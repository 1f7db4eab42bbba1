// What a mapping says of a file's values, and what each answer on screen makes of it.
import type { CheckMapping, FileColumn, Mapping } from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { fold } from '#contract/names.ts';

export type Check = Pick<OwnCheck, 'pid' | 'kind' | 'name' | 'counts_only'>;

export const VERDICTS = ['passed', 'failed', 'skipped'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The pid of a check or a hotel. Null leaves the rows out, and undefined is no answer yet. */
export type Target = number | null | undefined;

/** What values and names are compared by. */
export const keyOf = (value: string) => fold(value.trim());

const includes = (list: string[], value: string) => list.map(keyOf).includes(keyOf(value));

/** The list with those values in it, or out of it. */
function placed(list: string[], values: string[], isIn: boolean) {
  const keys = new Set(values.map(keyOf));
  return [...list.filter((value) => !keys.has(keyOf(value))), ...(isIn ? values : [])];
}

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

export function checkOf({ checks, skipped_checks }: Mapping, value: string): Target {
  if (includes(skipped_checks, value)) return null;
  return checks.find(({ selected_by }) => includes(selected_by, value))?.pid;
}

/** Gives those values of the check column to a check, or to none. A share that joins is read as the others are. */
export function withCheckValues(mapping: Mapping, values: string[], check: Check | null): Mapping {
  const sibling = check?.kind === 'share' && mapping.checks.find(({ passed_column }) => passed_column);
  const joins = check && !mapping.checks.some(({ pid }) => pid === check.pid);
  const joining = joins ? [{ ...(sibling || blank(check.pid)), pid: check.pid, selected_by: [] }] : [];
  return {
    ...mapping,
    skipped_checks: placed(mapping.skipped_checks, values, check === null),
    checks: [...mapping.checks, ...joining]
      .map((rule) => ({ ...rule, selected_by: placed(rule.selected_by, values, rule.pid === check?.pid) }))
      .filter(({ selected_by }) => selected_by.length > 0),
  };
}

/** The checks that some rows go to. */
export const checksInUse = ({ check_column, checks: rules }: Mapping, checks: Check[]) =>
  checks.filter(({ pid }) =>
    rules.some((rule) => rule.pid === pid && (check_column === undefined || rule.selected_by.length > 0)),
  );

/** Shares whose result is asked for once. */
export interface ResultGroup {
  checks: Check[];
  pids: number[];
  heading: string | undefined;
}

/** Where a column names the check, a status means the same for all. Otherwise each check reads the row its own way. */
export function resultGroups(mapping: Mapping, checks: Check[]): ResultGroup[] {
  const groups: ResultGroup[] = [];
  for (const check of checksInUse(mapping, checks).filter(({ kind }) => kind === 'share')) {
    const heading = mapping.checks.find(({ pid }) => pid === check.pid)?.passed_column;
    const group = mapping.check_column && groups.find((other) => other.heading === heading);
    if (group) {
      group.checks.push(check);
      group.pids.push(check.pid);
    } else groups.push({ checks: [check], pids: [check.pid], heading });
  }
  return groups;
}

export const holdsNumbers = (column: FileColumn | undefined) =>
  column?.values.some(({ value }) => /^\d+$/.test(value)) ?? false;

/** What the former column's values meant says nothing of this one's: "true" may be "reported" or "clicked". */
export const withResultColumn = (mapping: Mapping, pids: number[], heading: string | undefined): Mapping =>
  editChecks(mapping, pids, () => ({ passed_column: heading, ...NO_VERDICTS }));

/** What the value means to those checks, if they all agree. */
export function verdictOf(mapping: Mapping, pids: number[], value: string): Verdict | undefined {
  const rules = mapping.checks.filter(({ pid }) => pids.includes(pid));
  return rules[0] && VERDICTS.find((verdict) => rules.every((rule) => includes(rule[verdict], value)));
}

export const withVerdict = (mapping: Mapping, pids: number[], values: string[], verdict: Verdict): Mapping =>
  editChecks(mapping, pids, (rule) =>
    Object.fromEntries(VERDICTS.map((each) => [each, placed(rule[each], values, each === verdict)])),
  );

export function withHotels(mapping: Mapping, answers: { name: string; pid: Target }[]): Mapping {
  const keys = new Set(answers.map(({ name }) => keyOf(name)));
  const given = answers.flatMap(({ name, pid }) => (pid === undefined ? [] : { name, pid }));
  return { ...mapping, hotels: [...mapping.hotels.filter(({ name }) => !keys.has(keyOf(name))), ...given] };
}

export const columnOf = (columns: FileColumn[], heading: string | undefined) =>
  columns.find((column) => column.heading === heading);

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
  const namesSubjects = ({ kind, counts_only }: Check) =>
    !counts_only && (kind === 'open' || mapping.total_column === undefined);

  if (mapping.hotel_column === undefined && hotel === undefined) return 'hotel';
  if (mapping.subject_column === undefined && used.some(namesSubjects)) return 'subject';
  if (used.length === 0 && mapping.skipped_checks.length === 0) return 'checks';
  if (resultGroups(mapping, checks).some(({ heading }) => heading === undefined)) return 'result';
}
