import { sql } from 'kysely';
import type { VendorId } from '#contract/catalogue/index.ts';
import type { Assessor, HotelArrival } from './assessor.ts';
import type { Connector } from './connector.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';

const readSiteArrivals = (db: Database, source: VendorId, hotelIds: number[]): Promise<HotelArrival[]> =>
  db
    .selectFrom('sites')
    .select([
      sql<number>`sites.property_id`.as('hotelId'),
      sql<Date>`max(arrived_at)`.as('asOf'),
      sql<
        HotelArrival['sites']
      >`jsonb_agg(jsonb_build_object('id', id, 'externalId', external_id, 'name', name) order by id)`.as(
        'sites',
      ),
    ])
    .where('source', '=', source)
    .where('is_guest', '=', false)
    .where(isAnyOf('property_id', hotelIds))
    .groupBy('sites.property_id')
    .having(sql`max(arrived_at)`, 'is not', null)
    .execute();

/** A vendor's data reaches a hotel through the sites that are linked to it. */
export const vendorAssessor = (connector: Connector): Assessor => ({
  ...connector,
  source: connector.calls.source,
  readArrivals: (db, hotelIds) => readSiteArrivals(db, connector.calls.source, hotelIds),
});
