import { mapping as mappingSchema, type Mapping } from '#contract/calls/own-imports.ts';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { isPattern } from '#contract/wildcards.ts';
import { simplify } from '#server/platform/imports/columns.ts';
import { excerpt } from '#server/platform/imports/values.ts';
import { reasonOf, Refusal } from '#server/platform/problems/failure.ts';
import type { Hotel } from './hotel-names.ts';

/** Each may be tried on each row. */
const MOST_PATTERNS = 1000;
const ADDRESS = /\S@\S+\.\S/;

const invalid = (reason: string) => new Refusal(400, 'own_mapping_invalid', { reason });

function parse(bytes: Buffer): Mapping {
  let sent: unknown;
  try {
    sent = JSON.parse(bytes.toString());
  } catch (error) {
    throw invalid(reasonOf(error));
  }
  const { data, error } = mappingSchema.safeParse(sent);
  if (data) return data;
  const [issue] = error.issues;
  throw invalid([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}

/** The names and values that a mapping stores, by the column that they come from. */
const storedValues = (mapping: Mapping) => [
  { column: mapping.hotel_column, values: mapping.hotels.map(({ name }) => name) },
  { column: mapping.check_column, values: mapping.skipped_checks },
  ...mapping.checks.flatMap(({ selected_by, passed_column, passed, failed, skipped }) => [
    { column: mapping.check_column, values: selected_by },
    { column: passed_column, values: [...passed, ...failed, ...skipped] },
  ]),
];

/** The column of subjects can tell the hotel too, as an address does. `*@harbour.example` then names nobody. */
export function namedSubject(mapping: Mapping): string | undefined {
  const subjects = mapping.subject_column && simplify(mapping.subject_column);
  return storedValues(mapping)
    .flatMap(({ column = '', values }) =>
      simplify(column) === subjects ? values : values.filter((value) => ADDRESS.test(value)),
    )
    .find((value) => value !== '' && !isPattern(value));
}

function checkChecks(mapping: Mapping, checks: OwnCheck[]) {
  const pids = mapping.checks.map(({ pid }) => pid);
  if (pids.length === 0) throw new Refusal(400, 'own_mapping_no_checks');

  for (const [index, { pid, passed_column }] of mapping.checks.entries()) {
    const check = checks.find((each) => each.pid === pid);
    if (!check) throw new Refusal(400, 'no_such_check');
    const { name, kind, counts_only } = check;
    if (pids.indexOf(pid) !== index) throw new Refusal(400, 'own_mapping_check_twice', { name });
    if (kind === 'share' && !passed_column) throw new Refusal(400, 'own_mapping_no_result', { name });
    const subject = counts_only && namedSubject(mapping);
    if (subject) throw new Refusal(400, 'own_mapping_names_subject', { name, value: excerpt(subject) });
  }
}

/** Reads the mapping that comes with a file. */
export function readSentMapping(bytes: Buffer, checks: OwnCheck[], hotels: Hotel[]): Mapping {
  const mapping = parse(bytes);
  checkChecks(mapping, checks);
  const patterns = storedValues(mapping).flatMap(({ values }) => values.filter(isPattern));
  if (patterns.length > MOST_PATTERNS)
    throw new Refusal(400, 'own_mapping_patterns', { most: MOST_PATTERNS });

  const pids = new Set(hotels.map(({ pid }) => pid));
  const lost = mapping.hotels.find(({ pid }) => pid !== null && !pids.has(pid));
  if (lost) throw new Refusal(400, 'own_mapping_no_hotel', { value: excerpt(lost.name) });
  return mapping;
}
