// A question that cannot be answered is refused, since an empty answer could pass for good news.
import { LONGEST_EVIDENCE_DAYS, type getEvidence } from '#contract/calls/evidence.ts';
import { covers, requireHotels } from '#server/api/access/hotel-rights.ts';
import type { Incoming } from '#server/api/http/route.ts';
import { checkOrder } from '#server/features/findings/refusals.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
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

/** The ids of the caller's hotels that have the tags and, if any were chosen, are among those. */
export async function askedHotels({ caller, untagged, query }: Incoming<typeof getEvidence>) {
  const chosen = [...new Set(query.propertyPids)];
  if (chosen.length === 0) return caller.hotels;

  requireHotels(untagged.caller.hotels, chosen);
  const found = await untagged.db
    .selectFrom('properties')
    .select('id')
    .where(isAnyOf('id', chosen))
    .execute();
  if (found.length < chosen.length) throw new Refusal(404, 'no_such_property');
  return chosen.filter((id) => covers(caller.hotels, [id]));
}
