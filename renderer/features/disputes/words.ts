import type { TFunction } from 'i18next';
import type { Dispute } from '#contract/calls/disputes.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { detailOf } from '#renderer/shared/finding-detail.ts';
import { formatDate } from '#renderer/shared/format.ts';

export const joined = (...parts: (string | null | false)[]) => parts.filter(Boolean).join(' · ');

/** A dispute keeps no count. That of a check which keeps counts only is the start of its detail, "12 / 40" or "12". */
function countIn({ subject, detail }: Dispute) {
  const count = /^(\d+)(?: \/ \d+)?$/.exec(detail)?.[1];
  return count && !subject ? Number(count) : null;
}

/** What was found on the dispute's subject. A manual group has no name but the subject itself. */
export function faultOf(t: TFunction, dispute: Dispute) {
  const { source, criterion, found_on } = dispute;
  return joined(
    wordCriterion(t, { source, criterion, name: t(`sources.${source}`) }),
    detailOf({ ...dispute, count: countIn(dispute) }),
    found_on && t('disputes.foundOn', { date: formatDate(found_on) }),
  );
}

export const statusOf = (t: TFunction, { status, closed_on }: Dispute) =>
  closed_on ? t('disputes.closed') : t(`disputes.statuses.${status}`);

/** Who decided it and when, or why nobody had to. */
export const outcomeOf = (t: TFunction, { closed_on, decided_by, decided_at }: Dispute) =>
  closed_on
    ? t('disputes.closedOn', { date: formatDate(closed_on) })
    : joined(decided_by, decided_at && formatDate(decided_at));

export const requestOf = (t: TFunction, { kind, expires_on }: Dispute) =>
  joined(t(`disputes.kinds.${kind}`), expires_on && t('disputes.until', { date: formatDate(expires_on) }));
