import { addDays } from '#server/platform/time/calendar.ts';
import { heading, repeat, showTimes, timed } from '../figures.ts';
import { today } from '../page-calls.ts';
import type { Stage } from '../stage.ts';
import { asRegionalAdmin } from './calls.ts';

const DAYS = { 'A month': 30, 'A quarter': 91, 'A year': 365 };

async function showPeriods(stage: Stage) {
  for (const [name, days] of Object.entries(DAYS)) {
    const path = `/evidence?from=${addDays(today(), -days)}&to=${addDays(today(), -1)}`;
    showTimes(name, await repeat(5, () => timed(() => stage.get(path))));
  }
}

export async function measureEvidence(stage: Stage) {
  heading('Evidence');
  await showPeriods(stage);
  await asRegionalAdmin(stage, 'The same', showPeriods);
}
