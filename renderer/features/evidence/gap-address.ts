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

/** The screen that lists a gap's rows, if there is one for these hotels. */
export function gapAddress(requirement: Requirement, { kind }: Gap, lastDay: string, where: Where) {
  const { source, category, group_pids: groups } = requirement;
  if (!source) {
    const group = groups.length === 1 ? groups[0] : undefined;
    // Days without an attestation have no row, but the hotel's present standing has.
    const view = kind === 'no_attestation' || kind === 'bare_tick' ? 'attestations' : 'attestation-history';
    return attestationsAddress({
      view,
      group,
      status: kind === 'not_applicable' ? kind : undefined,
      ...where,
    });
  }

  const filters = FINDING_FILTERS[kind];
  if (filters)
    return findingsAddress({ as_of: lastDay, source, category: category ?? undefined, ...filters, ...where });
  if (kind === 'accepted_risk' || kind === 'self_approved') return disputesAddress(where);
  return 'hotel' in where ? `/dashboard?hotel=${where.hotel}` : undefined;
}
