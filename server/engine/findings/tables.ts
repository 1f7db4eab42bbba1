import type { Generated } from 'kysely';
import type { Closure } from '#contract/calls/findings.ts';
import type { DueDays } from '#contract/calls/finding-settings.ts';
import type { Severity, SourceId } from '#contract/catalogue/index.ts';
import type { SpellFacts } from '#server/engine/inspection.ts';
import type { JsonWithDefault } from '#server/platform/database/database.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** The severity and due date that a spell had, until either changed. */
export interface EarlierGrade {
  severity: Severity;
  due_on: Day | null;
  /** ISO 8601. */
  until: string;
}

export interface OpenSpell extends SpellFacts {
  /** Its source can no longer see it: it counts in no level, but is not known to have ended. */
  is_held: boolean;
  due_on: Day | null;
  opened_at: Date;
  regraded_at: Date | null;
  earlier_grades: EarlierGrade[] | null;
}

interface FindingsTable extends Omit<OpenSpell, 'is_held'> {
  id: Generated<number>;
  property_id: number;
  source: SourceId;
  is_held: Generated<boolean>;
  closed_at: Date | null;
  closed_as: Closure | null;
  acknowledged_by: number | null;
  acknowledged_at: Date | null;
  acknowledged_note: Generated<string>;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    findings: FindingsTable;
    former_finding_texts: Pick<SpellFacts, 'key' | 'criterion' | 'subject' | 'detail'> & {
      finding_id: number;
      changed_on: Day;
    };
    ledger: {
      whole_from: Day;
      machines_whole_from: Day | null;
      last_filled_id: Generated<number>;
      due_days: JsonWithDefault<Partial<DueDays>>;
      digests: JsonWithDefault<Partial<Record<SourceId, string>>>;
    };
  }
}
