import { defineEvent } from '#server/platform/events/event.ts';
import type { Reminder } from './tables.ts';

export interface RemindersDue {
  userId: number;
  reminders: Reminder[];
}
export const remindersDue = defineEvent<RemindersDue>('attestation-reminders-due');
