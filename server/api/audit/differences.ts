import { isDeepStrictEqual } from 'node:util';
import type { AuditValues } from '#contract/calls/audit.ts';
import { SECRET_MASK } from '#contract/calls/vendor.ts';

/** Timestamps, versions and a count of other records, none of which is the actor's doing. */
const BOOKKEEPING = new Set(['created_at', 'updated_at', 'version', 'success', 'administrators']);

const isRecord = (value: unknown): value is AuditValues =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** `{scores: {high: 1}}` becomes `{'scores.high': 1}`, so that one changed weight is shown alone. */
function flatten(state: object, prefix = ''): AuditValues {
  const fields = Object.entries(state).filter(
    ([name, value]) => !BOOKKEEPING.has(name) && value !== undefined,
  );
  return Object.fromEntries(
    fields.flatMap(([name, value]) =>
      isRecord(value) ? Object.entries(flatten(value, `${prefix}${name}.`)) : [[prefix + name, value]],
    ),
  );
}

const only = (values: AuditValues, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, values[name] ?? null]));

/**
 * What changed between two states. A secret is a mask in both, so one that `sent` replaced is listed all the
 * same. Something that was made or deleted is given whole.
 */
export function differences(before?: object, after?: object, sent?: object) {
  const [old, fresh] = [before ? flatten(before) : null, after ? flatten(after) : null];
  if (!old || !fresh) return { before: old, after: fresh };

  const isNewSecret = (name: string) =>
    fresh[name] === SECRET_MASK && isRecord(sent) && sent[name] !== undefined && sent[name] !== SECRET_MASK;
  const names = Object.keys({ ...old, ...fresh });
  const changed = names.filter((name) => isNewSecret(name) || !isDeepStrictEqual(old[name], fresh[name]));
  return { before: only(old, changed), after: only(fresh, changed) };
}
