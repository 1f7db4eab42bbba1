// What the words mean, in a query over `findings`, so that every count equals the list behind it.
import { sql, type Expression } from 'kysely';
import { statusOn } from '#server/engine/exceptions/queries.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { isOpen } from './spells.ts';

/** Neither an acknowledgement nor an accepted risk hides it. */
export const isUrgent = sql<boolean>`(${isOpen} and findings.severity = 'urgent')`;

/** Whether its risk was accepted by one of the `disputes` that meet the condition. */
export const isAcceptedBy = (condition: Expression<boolean>) => sql<boolean>`(
  (findings.property_id, findings.source, findings.key) in (
    select property_id, source, finding_key from disputes where kind = 'accepted_risk' and ${condition}
  )
)`;

/** Open after its due day, unless its risk is accepted now. */
export const isOverdue = (today: Day) => sql<boolean>`(
  ${isOpen} and findings.due_on is not null and findings.due_on < ${today}
  and not ${isAcceptedBy(sql`${statusOn(today)} = 'upheld'`)}
)`;
