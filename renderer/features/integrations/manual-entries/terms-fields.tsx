import { Checkbox, NumberInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LONGEST_VALIDITY_DAYS, type ManualGroup } from '#contract/calls/manual-entries.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import type { Typed } from '../scores/percent-input.tsx';

type Terms = Pick<ManualGroup, 'validity_days' | 'asks_evidence' | 'template'>;

/** What makes a group take attestations. `fieldsOf` and `sent` are empty on a server that has none. */
export function useTerms(group: Terms = {}, deducts = false) {
  const isAsked = useFeature('attestations');
  const [days, setDays] = useState<Typed>(group.validity_days ?? '');
  const [asksEvidence, setAsksEvidence] = useState(group.asks_evidence ?? false);

  const fieldsOf = ({ validity_days = null, asks_evidence = false, template = null }: Terms): Terms =>
    isAsked ? { validity_days, asks_evidence, template } : {};
  const validity = days === '' || deducts ? null : Number(days);
  return {
    isAsked,
    deducts,
    days,
    setDays,
    asksEvidence,
    setAsksEvidence,
    isValid: validity === null || (validity >= 1 && validity <= LONGEST_VALIDITY_DAYS),
    fieldsOf,
    sent: fieldsOf(deducts ? {} : { ...group, validity_days: validity, asks_evidence: asksEvidence }),
  };
}

export function TermsFields({ terms }: { terms: ReturnType<typeof useTerms> }) {
  const { t } = useTranslation();
  const { isAsked, deducts, days, asksEvidence, isValid } = terms;
  if (!isAsked) return null;
  return (
    <>
      <NumberInput
        label={t('manualTerms.validity')}
        description={deducts ? t('manualTerms.notWhenDeducting') : t('manualTerms.validityHint')}
        placeholder={t('manualTerms.noEnd')}
        min={1}
        max={LONGEST_VALIDITY_DAYS}
        clampBehavior="none"
        allowDecimal={false}
        allowNegative={false}
        disabled={deducts}
        error={!isValid && t('manualTerms.range', { longest: LONGEST_VALIDITY_DAYS })}
        value={deducts ? '' : days}
        onChange={terms.setDays}
      />
      <Checkbox
        label={t('manualTerms.evidence')}
        description={t('manualTerms.evidenceHint')}
        disabled={deducts}
        checked={asksEvidence && !deducts}
        onChange={(event) => terms.setAsksEvidence(event.currentTarget.checked)}
      />
    </>
  );
}
