import { sql, type Expression, type RawBuilder } from 'kysely';
import type { Severity } from '#contract/catalogue/index.ts';
import { isOverdue } from '#server/engine/findings/conditions.ts';
import { dueOnAt, severityAt } from '#server/engine/findings/history.ts';
import { isOpen } from '#server/engine/findings/spells.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';

/** As the indexes have them. The most severe has the highest rank, as has the lowest cap. */
export const rankOf = (severity: Expression<Severity> | Severity) => sql<number>`severity_rank(${severity})`;
export const capRank = sql<number>`cap_rank(findings.cap)`;
export const endsAt = sql<Date>`coalesce(findings.closed_at, 'infinity')`;

/** The ledger as it is now, or as it stood at the end of a past day. */
export interface Viewpoint {
  day: Day;
  /** The last moment of a past day. */
  end?: Date;
  isOpen: Expression<boolean>;
  isOverdue: Expression<boolean>;
  severity: RawBuilder<Severity>;
  dueOn: RawBuilder<Day | null>;
}

export const present = (today: Day): Viewpoint => ({
  day: today,
  isOpen,
  isOverdue: isOverdue(today),
  severity: sql`findings.severity`,
  dueOn: sql`findings.due_on`,
});

/** The periods change no answer. They let an index skip all that had ended by then. */
const wasOpenAt = (end: Date) => sql<boolean>`(
  findings.opened_at <= ${end} and ${endsAt} > ${end} and period_of(findings.opened_at) = any(periods_until(${end}))
)`;

export function endOfDay(day: Day, calendar: Calendar): Viewpoint {
  const end = calendar.endOf(day);
  const dueOn = dueOnAt(end);
  // Once a dispute is revoked, `decided_at` is the revocation's.
  const wasAccepted = sql`(findings.property_id, findings.source, findings.key) in (
    select property_id, source, finding_key from disputes
    where kind = 'accepted_risk' and expires_on > ${day} and (
      disputes.status = 'upheld' and decided_at <= ${end}
      or disputes.status = 'revoked' and upheld_at <= ${end} and decided_at > ${end}
    )
  )`;
  return {
    day,
    end,
    isOpen: wasOpenAt(end),
    isOverdue: sql`(coalesce(${dueOn} < ${day}, false) and not ${wasAccepted})`,
    severity: severityAt(end),
    dueOn,
  };
}
