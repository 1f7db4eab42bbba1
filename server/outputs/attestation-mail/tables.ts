import type { Day } from '#server/platform/time/calendar.ts';

export interface Reminder {
  property_id: number;
  group_id: number;
  /** The end that it is about. A renewal has another, and so reminders of its own. */
  valid_until: Day;
  stage: 'expiring' | 'expired';
}

declare module '#server/platform/database/database.ts' {
  interface Tables {
    attestation_reminders: Reminder & { queued_at: Date };
  }
}
