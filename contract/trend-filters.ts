// The filters of `GET /findings` whose total is each of a trend's figures.
import type { z } from 'zod';
import type { findingFilters } from './calls/findings.ts';

type Filters = z.input<typeof findingFilters>;

export function filtersOfWork(from: string, to: string) {
  const opened = { status: 'all', opened_from: from, opened_to: to } as const;
  const fixed = { status: 'closed', closed_as: 'fixed', closed_from: from, closed_to: to } as const;
  return {
    opened: { ...opened, kind: 'fault' },
    events: { ...opened, kind: 'event' },
    fixed,
    fixed_on_time: { ...fixed, on_time: 'true' },
    fixed_late: { ...fixed, on_time: 'false' },
  } satisfies Record<string, Filters>;
}

export const filtersOfBacklog = (day: string) =>
  ({
    open: { kind: 'fault', as_of: day },
    overdue: { kind: 'fault', as_of: day, overdue: 'true' },
  }) satisfies Record<string, Filters>;
