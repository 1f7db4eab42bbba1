import type { Generated } from 'kysely';
import type { Closure } from '#contract/calls/findings.ts';
import type { Severity, SourceId } from '#contract/catalogue/index.ts';
import type { Day } from '#server/platform/time/calendar.ts';

interface FindingsTable {
  id: Generated<number>;
  property_id: number;
  source: SourceId;
  key: string;
  criterion: string;
  criteria: string[];
  subject: string;
  detail: string;
  machine: string | null;
  application: string | null;
  count: number | null;
  since: Day | null;
  fades_on: Day | null;
  cap: number | null;
  cap_lifts_on: Day | null;
  effect: string | null;
  is_certain: boolean;
  severity: Severity;
  due_on: Day | null;
  opened_at: Date;
  closed_at: Date | null;
  closed_as: Closure | null;
  acknowledged_by: number | null;
  acknowledged_at: Date | null;
  acknowledged_note: Generated<string>;
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    findings: FindingsTable;
  }
}
