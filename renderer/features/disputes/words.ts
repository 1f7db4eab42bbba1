import type { TFunction } from 'i18next';
import type { Dispute } from '#contract/calls/disputes.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { detailOf } from '#renderer/shared/finding-detail.ts';
import { formatDate } from '#renderer/shared/format.ts';

export const joined = (...parts: (string | null | false)[]) => parts.filter(Boolean).join(' · ');

/** What was found on the dispute's subject. A manual group has no name but the subject itself. */
export const faultOf = (t: TFunction, { source, criterion, detail, found_on }: Dispute) =>
  joined(
    wordCriterion(t, { source, criterion, name: t(`sources.${source}`) }),
    detailOf({ source, criterion, detail }),
    found_on && t('disputes.foundOn', { date: formatDate(found_on) }),
  );

export const statusOf = (t: TFunction, { status, closed_on }: Dispute) =>
  closed_on ? t('disputes.closed') : t(`disputes.statuses.${status}`);

/** Who decided it and when, or why nobody had to. */
export const outcomeOf = (t: TFunction, { closed_on, decided_by, decided_at }: Dispute) =>
  closed_on
    ? t('disputes.closedOn', { date: formatDate(closed_on) })
    : joined(decided_by, decided_at && formatDate(decided_at));

export const requestOf = (t: TFunction, { kind, expires_on }: Dispute) =>
  joined(t(`disputes.kinds.${kind}`), expires_on && t('disputes.until', { date: formatDate(expires_on) }));
