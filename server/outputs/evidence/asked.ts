// A question that cannot be answered is refused, since an empty answer could pass for good news.
import { LONGEST_EVIDENCE_DAYS } from '#contract/calls/evidence.ts';
import { checkOrder } from '#server/features/findings/refusals.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { daysBetween, type Day } from '#server/platform/time/calendar.ts';
import { monthOf, periodOf, previous, type Period } from '#server/platform/time/periods.ts';

/** Last month by default, and cut at today. */
export function askedPeriod({ from, to }: { from?: Day; to?: Day }, today: Day): Period {
  if (!from && !to) return periodOf(previous(monthOf(today)));
  if (!from || !to) throw new Refusal(400, 'evidence_needs_both_days');
  checkOrder(from, to);
  if (from > today) throw new Refusal(400, 'evidence_of_future', { from, today });

  const last = to < today ? to : today;
  if (daysBetween(from, last) >= LONGEST_EVIDENCE_DAYS)
    throw new Refusal(400, 'evidence_period_too_long', { most: LONGEST_EVIDENCE_DAYS });
  return { first: from, last };
}
