import { t } from 'i18next';
import type { AuditEntry } from '#contract/calls/audit.ts';
import { checkCriterion, isOwn } from '#contract/catalogue/own-sources.ts';
import { DASH } from '#renderer/shared/format.ts';

type Fields = AuditEntry['before'];

export interface ChangedField {
  field: string;
  before: string;
  after: string;
}

/** The id of an own source or of its check tells a reader nothing, so its name goes before it. */
function named(text: string, fields: Fields): string {
  if (isOwn(text)) return `${t(`sources.${text}`)} (${text})`;
  const source = Object.values(fields ?? {}).find(
    (value): value is string => typeof value === 'string' && isOwn(value),
  );
  const isCheck = source && /^\w+-\d+$/.test(text) && checkCriterion(text);
  return isCheck ? `${t(`criteria.${source}.${text}`)} (${text})` : text;
}

/** A list has an item a line. */
function shown(value: unknown, fields: Fields): string {
  if (value == null || value === '') return DASH;
  if (Array.isArray(value)) return value.map((item) => shown(item, fields)).join('\n') || DASH;
  return typeof value === 'string' ? named(value, fields) : JSON.stringify(value);
}

export const changedFields = ({ before, after }: AuditEntry): ChangedField[] =>
  Object.keys({ ...before, ...after })
    .toSorted()
    .map((field) => ({ field, before: shown(before?.[field], before), after: shown(after?.[field], after) }));

/** On one line: both values of an edit, else those of what was made or deleted. */
export function summaryOf(entry: AuditEntry): string {
  const valueOf = ({ before, after }: ChangedField) =>
    entry.before && entry.after ? `${before} → ${after}` : entry.after ? after : before;
  return changedFields(entry)
    .map((change) => `${change.field}: ${valueOf(change).replaceAll('\n', ', ')}`)
    .join(', ');
}
