import type { Gap, GapKind, Requirement } from '#contract/calls/evidence.ts';
import { findingsAddress, type FindingFilters } from '#renderer/shared/findings/addresses.ts';

const FINDING_FILTERS: Partial<Record<GapKind, FindingFilters>> = {
  overdue: { overdue: 'true' },
  open: { kind: 'fault' },
  fading: { kind: 'event' },
};

/** One hotel, the hotels of a tag, or all. */
type Where = { hotel: number } | { tag?: string };

/** The screen that lists a gap's rows, if there is one for these hotels. */
export function gapAddress(requirement: Requirement, { kind }: Gap, lastDay: string, where: Where) {
  const { source, category } = requirement;
  if (!source) return '/work?view=attestations';

  const filters = FINDING_FILTERS[kind];
  if (filters)
    return findingsAddress({ as_of: lastDay, source, category: category ?? undefined, ...filters, ...where });
  if (kind === 'accepted_risk' || kind === 'self_approved') return '/disputes';
  return 'hotel' in where ? `/dashboard?hotel=${where.hotel}` : undefined;
}
