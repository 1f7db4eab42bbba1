import type { Generated } from 'kysely';
import type { ActivityKind, TaskStatus } from '#contract/calls/tasks.ts';
import type { Day } from '#server/platform/time/calendar.ts';

declare module '#server/platform/database/database.ts' {
  interface Tables {
    campaign_hotels: { campaign_id: number; property_id: number };
    campaigns: {
      id: Generated<number>;
      name: string;
      query: string;
      note: string;
      cancelled_at: Date | null;
      due_on: Day;
      due_moved_at: Date | null;
      quest_id: number | null;
      created_by: number;
      created_at: Date;
    };
    tasks: {
      id: Generated<number>;
      property_id: number;
      campaign_id: number | null;
      assignee: number;
      assigned_by: number;
      assigned_at: Date;
      due_on: Day | null;
      due_moved_at: Date | null;
      note: string;
      status: TaskStatus;
      ended_at: Date | null;
      promised_points: number;
      done_points: Generated<number>;
      overall_before: number | null;
      promised_overall: number | null;
      ended_overall: number | null;
      awaits_score: Generated<boolean>;
    };
    task_findings: {
      task_id: number;
      property_id: number;
      finding_id: number;
      points: number;
      can_only_fade: Generated<boolean>;
      is_assigned: Generated<boolean>;
      has_come_back: Generated<boolean>;
      claimed_by: number | null;
      claimed_at: Date | null;
    };
    task_activity: {
      id: Generated<number>;
      task_id: number;
      property_id: number;
      kind: ActivityKind;
      at: Date;
      user_id: number | null;
      assignee: number;
      text: Generated<string>;
    };
  }
}
