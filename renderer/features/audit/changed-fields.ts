import type { AuditEntry } from '#contract/calls/audit.ts';
import { DASH } from '#renderer/shared/format.ts';

export interface ChangedField {
  field: string;
  before: string;
  after: string;
}

/** A list has an item a line. */
function shown(value: unknown): string {
  if (value == null || value === '') return DASH;
  if (Array.isArray(value)) return value.map(shown).join('\n') || DASH;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export const changedFields = ({ before, after }: AuditEntry): ChangedField[] =>
  Object.keys({ ...before, ...after })
    .toSorted()
    .map((field) => ({ field, before: shown(before?.[field]), after: shown(after?.[field]) }));

/** On one line: both values of an edit, else those of what was made or deleted. */
export function summaryOf(entry: AuditEntry): string {
  const valueOf = ({ before, after }: ChangedField) =>
    entry.before && entry.after ? `${before} → ${after}` : entry.after ? after : before;
  return changedFields(entry)
    .map((change) => `${change.field}: ${valueOf(change).replaceAll('\n', ', ')}`)
    .join(', ');
}
