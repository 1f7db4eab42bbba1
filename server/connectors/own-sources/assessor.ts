import { sql } from 'kysely';
import type { OwnSourceId } from '#contract/catalogue/index.ts';
import { pidOfOwn } from '#contract/catalogue/own-sources.ts';
import type { Assessor } from '#server/engine/assessor.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { assess, levelsOf, staleAfter } from './levels.ts';
import { readOwnSource } from './queries.ts';
import { readResults, selectResults } from './results.ts';
import { admitResults, countAccepted } from './staged-results.ts';

export function ownAssessor(source: OwnSourceId): Assessor {
  const pid = pidOfOwn(source);
  return {
    source,
    usesHotelSize: true,
    countFacts: (db, hotelIds) => countAccepted(db, pid, hotelIds),
    admit: (trx, hotelIds) => admitResults(trx, pid, hotelIds),

    async readArrivals(db, hotelIds) {
      const rows = await selectResults(db, pid)
        .innerJoin('own_sources', 'own_sources.id', 'source_id')
        .select(['property_id', 'stale_after_days'])
        .select([sql<Date>`min(arrived_at)`.as('oldest'), sql<Date>`max(arrived_at)`.as('newest')])
        .where(isAnyOf('property_id', hotelIds))
        .where('total', 'is distinct from', 0)
        .groupBy(['property_id', 'stale_after_days'])
        .execute();
      // The levels are as old as their oldest check, but a fresh file closes what it no longer lists.
      return rows.map(({ property_id, stale_after_days, oldest, newest }) => ({
        hotelId: property_id,
        sites: [],
        asOf: oldest,
        staleAt: staleAfter(newest, stale_after_days),
      }));
    },

    async assess(db, hotels) {
      if (hotels.length === 0) return new Map();
      const definition = await readOwnSource(db, pid);
      const ids = hotels.map(({ hotelId }) => hotelId);
      const results = await readResults(db, pid, ids);
      return new Map(
        hotels.map((hotel) => [
          hotel.hotelId,
          assess(definition, results.get(hotel.hotelId) ?? new Map(), hotel),
        ]),
      );
    },

    async readLevelsAfter(db, hotel) {
      const definition = await readOwnSource(db, pid);
      const results = (await readResults(db, pid, [hotel.hotelId])).get(hotel.hotelId);
      const present = results && levelsOf(definition, results, hotel);
      return present && ((fixed) => levelsOf(definition, results, hotel, fixed) ?? present);
    },
  };
}
