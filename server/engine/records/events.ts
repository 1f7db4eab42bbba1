import { defineEvent } from '#server/platform/events/event.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** A day's records were rewritten, which happens on every change and at least every 15 minutes. */
export const rescored = defineEvent<{ day: Day }>('rescored');
