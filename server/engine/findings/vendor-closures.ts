import type { HotelScope } from '#server/engine/assessor.ts';
import type { Inspection } from '#server/engine/inspection.ts';
import { isStale } from '#server/scoring/coverage.ts';

/** At a hotel that has no site of the source left. */
export const UNLINKED: Inspection = { findings: [], closureOf: () => 'unlinked' };

/** Adds the reasons for closing that are the same for every source whose data arrives. */
export function withCommonClosures(
  { findings, closureOf }: Inspection,
  { sites, falsePositives, asOf, staleAt }: Pick<HotelScope, 'sites' | 'falsePositives' | 'asOf' | 'staleAt'>,
  at: Date,
): Inspection {
  const isFresh = !isStale({ arrivedAt: asOf.toISOString(), staleAt }, at);
  return {
    findings,
    closureOf(spell) {
      if (falsePositives.has(spell.key)) return 'false_positive';
      if (spell.site_id !== null && !sites.some(({ id }) => id === spell.site_id)) return 'unlinked';
      const closure = closureOf(spell);
      // A source that has fallen silent cannot vouch that a fault or its machine is gone.
      return isFresh || (closure !== 'fixed' && closure !== 'retired') ? closure : undefined;
    },
  };
}
