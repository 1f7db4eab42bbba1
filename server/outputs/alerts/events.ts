import { defineEvent } from '#server/platform/events/event.ts';
import type { Day } from '#server/platform/time/calendar.ts';

// Payloads hold ids, not text: the text depends on the reader's rights when it is sent.

export interface AlertRaised {
  alertId: number;
}
export const alertRaised = defineEvent<AlertRaised>('alert-raised');

export interface MonthClosed {
  firstDay: Day;
}
export const monthClosed = defineEvent<MonthClosed>('month-closed');
