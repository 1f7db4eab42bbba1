import type { OwnSource } from '#contract/calls/own-sources.ts';
import { scopesOf } from '#server/engine/records/readings.ts';
import type { Needs } from '#server/engine/services.ts';
import { ownAssessor } from '../assessor.ts';
import { levelsOf } from '../levels.ts';
import type { HotelPlan } from './plan.ts';

/** Whose overall score the import would move. */
export async function previewImport(
  { db, scores }: Needs<'db' | 'scores'>,
  source: OwnSource,
  plans: HotelPlan[],
  asOf: Date,
) {
  const results = new Map(plans.map((plan) => [plan.hotel.pid, plan.results]));
  const arrivals = [...results.keys()].map((hotelId) => ({ hotelId, sites: [], asOf }));
  const assessor = { ...ownAssessor(source.id), readArrivals: () => Promise.resolve(arrivals) };
  const scopes = await scopesOf(db, assessor, [...results.keys()]);
  const levels = new Map(
    scopes.map((scope) => [scope.hotelId, levelsOf(source, results.get(scope.hotelId) ?? new Map(), scope)]),
  );

  return scores.preview({
    readings(hotelId, present) {
      if (!levels.has(hotelId)) return present;
      const { [source.id]: _, ...others } = present;
      const after = levels.get(hotelId);
      return after ? { ...others, [source.id]: { ...after, arrivedAt: asOf.toISOString() } } : others;
    },
  });
}
