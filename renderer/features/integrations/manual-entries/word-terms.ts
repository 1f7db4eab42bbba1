import { t } from 'i18next';
import type { ManualGroup } from '#contract/calls/manual-entries.ts';

/** Such as "90 days · evidence". Empty for a group that takes no attestations. */
export function wordTerms(group: Pick<ManualGroup, 'validity_days' | 'asks_evidence'>): string {
  const { validity_days: count, asks_evidence } = group;
  const terms = [count && t('manualTerms.days', { count }), asks_evidence && t('manualTerms.withEvidence')];
  return terms.filter(Boolean).join(' · ');
}
