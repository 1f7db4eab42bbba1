import { defineEvent } from '#server/platform/events/event.ts';
import type { Day } from '#server/platform/time/calendar.ts';

// They name what to tell, not the words: those depend on the reader's rights at the moment of sending.

export interface AlertRaised {
  alertId: number;
}
export const alertRaised = defineEvent<AlertRaised>('alert-raised');

export interface MonthClosed {
  firstDay: Day;
}
export const monthClosed = defineEvent<MonthClosed>('month-closed');
