import { t } from 'i18next';
import type { CheckFields } from '#contract/calls/own-sources.ts';

/** A check's kind, and whether it keeps counts only. */
export function wordKind({
  kind,
  counts_only,
}: Pick<CheckFields, 'kind'> & { counts_only?: boolean }): string {
  const name = t(`ownChecks.kinds.${kind}.name`);
  return counts_only ? t('ownChecks.withCountsOnly', { kind: name }) : name;
}
