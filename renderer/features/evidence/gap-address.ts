import type { Gap, GapKind, Requirement } from '#contract/calls/evidence.ts';
import { attestationsAddress } from '#renderer/shared/attestations/address.ts';
import { findingsAddress, type FindingFilters } from '#renderer/shared/findings/addresses.ts';

const FINDING_FILTERS: Partial<Record<GapKind, FindingFilters>> = {
  overdue: { overdue: 'true' },
  open: { kind: 'fault' },
  fading: { kind: 'event' },
};

/** One hotel, the hotels of a tag, or all. */
type Where = { hotel: number } | { tag?: string };

function disputesAddress(where: Where) {
  if ('hotel' in where) return `/disputes?hotel=${where.hotel}`;
  return where.tag ? `/disputes?tag=${encodeURIComponent(where.tag)}` : '/disputes';
}

/** The screen that lists a gap's rows, if any does. One that shows only today would make a past gap look like none. */
export function gapAddress(requirement: Requirement, { kind }: Gap, lastDay: string, where: Where) {
  const { source, category, group_pids: groups } = requirement;
  if (!source) {
    const group = groups.length === 1 ? groups[0] : undefined;
    return attestationsAddress({
      view: 'attestation-history',
      group,
      status: kind === 'not_applicable' ? kind : undefined,
      ...where,
    });
  }

  const filters = FINDING_FILTERS[kind];
  if (filters)
    return findingsAddress({ as_of: lastDay, source, category: category ?? undefined, ...filters, ...where });
  return kind === 'accepted_risk' || kind === 'self_approved' ? disputesAddress(where) : undefined;
}
