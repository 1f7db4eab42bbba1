// A spell's severity and due day at a past moment, for queries over `findings`.
import { sql } from 'kysely';
import type { Severity } from '#contract/catalogue/index.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { EarlierGrade } from './tables.ts';

const gradeAt = <Value>(field: keyof EarlierGrade, moment: Date) => sql<Value>`(
  case when findings.regraded_at > ${moment} then (
    select grade.${sql.ref(field)}
    from rows from (jsonb_to_recordset(findings.earlier_grades) as (severity text, due_on date, until timestamptz))
      with ordinality as grade
    where until > ${moment} order by ordinality limit 1
  ) else findings.${sql.ref(field)} end
)`;

export const severityAt = (moment: Date) => gradeAt<Severity>('severity', moment);
export const dueOnAt = (moment: Date) => gradeAt<Day | null>('due_on', moment);
