import { DateTime } from 'luxon';
import { heading, sample, show, showTimes, timed } from '../figures.ts';
import { today } from '../page-calls.ts';
import type { Stage } from '../stage.ts';
import { asRegionalAdmin } from './calls.ts';

const AGAIN = { most: 5, shareMs: 1500 };
const MONTHS = { 'Last month': 1, 'The last three months': 3, 'The last twelve months': 12 };

async function showPeriods(stage: Stage) {
  const thisMonth = DateTime.fromISO(today()).startOf('month');
  const to = thisMonth.minus({ days: 1 }).toISODate();
  for (const [name, months] of Object.entries(MONTHS)) {
    const path = `/evidence?from=${thisMonth.minus({ months }).toISODate()}&to=${to}`;
    const time = () => timed(() => stage.get(path));
    show(`${name}, the first time`, await time(), 'ms');
    showTimes(`${name}, again`, await sample(time, AGAIN));
  }
}

export async function measureEvidence(stage: Stage) {
  heading('Evidence');
  await showPeriods(stage);
  await asRegionalAdmin(stage, 'The same', showPeriods);
}
