// What the imports of hotels and of users share: each row creates a record, updates one, or changes nothing.
import { createHash } from 'node:crypto';
import type {
  FieldValue,
  ListImportResult,
  ListOptions,
  RecordUpdate,
} from '#contract/calls/list-imports.ts';
import { describeProblem, Failure, Refusal } from '#server/platform/problems/failure.ts';
import type { Table } from './read-table.ts';
import { cleanText } from './values.ts';

type Fields = Record<string, FieldValue | undefined>;

interface Update<Changed> extends RecordUpdate {
  id: number;
  fields: Changed;
}

type Comparison<Changed> = { updated: Update<Changed> } | { unchanged: true };
export type Step<New, Changed> = { created: New; label: string } | Comparison<Changed>;

/** An empty cell says nothing about a stored value. */
export const filled = (cell: string) => cell || undefined;

/** A new record needs every one of `values`. */
export function requireValues<Name extends string>(values: Record<Name, string | undefined>) {
  const [column] = Object.entries(values).find(([, value]) => value === undefined) ?? [];
  if (column) throw new Failure('import_missing_value', { column });
  return values as Record<Name, string>;
}

const isSame = (stored: FieldValue, given: FieldValue) =>
  given === (typeof stored === 'string' ? cleanText(stored) : stored);

/** The step for a row whose record exists. A field that is undefined in `given` keeps its stored value. */
export function compareRow<Given extends Fields>(
  record: { line: number; key: string; id: number },
  stored: { [Field in keyof NoInfer<Given>]?: FieldValue },
  given: Given,
): Comparison<Partial<Given>> {
  const changes = Object.entries(given).flatMap(([field, to]) => {
    const from = stored[field] ?? null;
    return to === undefined || isSame(from, to) ? [] : [{ field, from, to }];
  });
  if (changes.length === 0) return { unchanged: true };
  const fields = Object.fromEntries(changes.map(({ field, to }) => [field, to])) as Partial<Given>;
  return { updated: { ...record, changes, fields } };
}

/** For fields that are compared and shown as text, but stored as something else: gives them these `values`. */
export const storing = <Changed, Values>(
  step: Comparison<Changed>,
  values: Values,
): Comparison<Omit<Changed, keyof Values> & Values> =>
  'updated' in step ? { updated: { ...step.updated, fields: { ...step.updated.fields, ...values } } } : step;

/** Sorts the steps, and words the answer. Refuses them if they are not what the caller's dry run showed. */
export function summarize<New, Changed>(
  steps: Step<New, Changed>[],
  table: Omit<Table<string>, 'rows'>,
  options: ListOptions,
) {
  const creations = steps.filter((step) => 'created' in step);
  const updates = steps.filter((step) => 'updated' in step).map(({ updated }) => updated);
  const unchanged = steps.length - creations.length - updates.length;

  const created = creations.map(({ label }) => label);
  const updated = updates.map(({ line, key, changes }) => ({ line, key, changes }));
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([created, updated]))
    .digest('base64url');
  if (options.fingerprint && options.fingerprint !== fingerprint) throw new Refusal(409, 'import_outdated');

  const notes = [
    ...(updated.length > 0 ? [describeProblem('import_updates', { count: updated.length })] : []),
    ...(unchanged > 0 ? [describeProblem('import_unchanged', { count: unchanged })] : []),
    ...table.notes,
  ];
  const answer = {
    imported: created.length + updated.length,
    created,
    updated,
    unchanged,
    fingerprint,
    ...table.rejections.toAnswer(),
    notes,
  } satisfies ListImportResult;
  return { creations: creations.map((step) => step.created), updates, answer };
}
