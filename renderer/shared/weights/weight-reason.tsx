import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LONGEST_WEIGHT_REASON } from '#contract/calls/weights.ts';
import { useFeature } from '../api/meta.ts';

export type SentReason = { reason?: string };

/** Why a save changes the weights. Spread `sent` into its body: it is empty on a server that keeps no reasons. */
export function useWeightReason() {
  const isAsked = useFeature('weight-history');
  const [text, setText] = useState('');
  const sent: SentReason = isAsked && text.trim() ? { reason: text } : {};
  return { isAsked, text, setText, sent };
}

interface Props extends TextInputProps {
  reason: ReturnType<typeof useWeightReason>;
}

export function WeightReasonInput({ reason, ...props }: Props) {
  const { t } = useTranslation();
  if (!reason.isAsked) return null;
  return (
    <TextInput
      label={t('weightReason.label')}
      description={t('weightReason.hint')}
      maxLength={LONGEST_WEIGHT_REASON}
      value={reason.text}
      onChange={(event) => reason.setText(event.currentTarget.value)}
      {...props}
    />
  );
}
