import type { Database } from '#server/platform/database/database.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import type { HotelInputs } from '#server/scoring/score-day.ts';

/** Every hotel, even a sold one, with its held readings, by name. */
export async function heldInputs(db: Database): Promise<HotelInputs[]> {
  const hotels = await db
    .selectFrom('properties')
    .select(['id', 'is_visible', 'status'])
    .orderBy(sortKey('name'))
    .execute();
  const inputs = new Map<number, HotelInputs>(
    hotels.map(({ id, is_visible, status }) => [
      id,
      { hotelId: id, isVisible: is_visible, status, readings: {}, questBonuses: 0 },
    ]),
  );
  for (const { property_id, source, reading } of await db.selectFrom('readings').selectAll().execute()) {
    const hotel = inputs.get(property_id);
    if (hotel) hotel.readings[source] = reading;
  }
  return [...inputs.values()];
}
