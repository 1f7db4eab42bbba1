import type { Unit } from './types.ts';

/** Past events, relative to the hotel's size. A unit that only one source uses is in that source's file. */
export const EVENTS: Unit = { id: 'events', kind: 'event', population: 'machines', progress: 'quiet_days' };
