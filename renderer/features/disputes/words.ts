import type { TFunction } from 'i18next';
import type { Dispute } from '#contract/calls/disputes.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { formatDate } from '#renderer/shared/format.ts';

export const joined = (...parts: (string | null | false)[]) => parts.filter(Boolean).join(' · ');

/** What was found on the dispute's subject. A manual group has no name but the subject itself. */
export const faultOf = (t: TFunction, { source, criterion, detail }: Dispute) =>
  joined(wordCriterion(t, { source, criterion, name: t(`sources.${source}`) }), detail);

export const requestOf = (t: TFunction, { kind, expires_on }: Dispute) =>
  joined(t(`disputes.kinds.${kind}`), expires_on && t('disputes.until', { date: formatDate(expires_on) }));
