import { hotelsInPeriod, userEmailAt, userNameAt, type PastHotel } from '#server/engine/history/names.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

export async function withNames(scope: Omit<PackScope, 'hotels' | 'people'>): Promise<PackScope> {
  const { db, calendar, from, to, end } = scope;
  const hotels = await hotelsInPeriod(db, calendar, { first: from, last: to });
  const people = await db
    .selectFrom('user_directory')
    .select([
      'id',
      userNameAt('user_directory.id', end).as('name'),
      userEmailAt('user_directory.id', end).as('email'),
    ])
    .execute();
  return { ...scope, hotels, people: new Map(people.map((person) => [person.id, person])) };
}

/** Such as `asked_by` and `asked_by_email`. Two people can have one name. */
export function personColumns<Row>(
  { people }: PackScope,
  header: string,
  idOf: (row: Row) => number | null | undefined,
): Columns<Row> {
  const personOf = (row: Row) => people.get(idOf(row) ?? 0);
  return { [header]: (row) => personOf(row)?.name, [`${header}_email`]: (row) => personOf(row)?.email };
}

export const HOTEL_COLUMNS: Columns<{ hotel: PastHotel }> = {
  hotel_pid: ({ hotel }) => hotel.id,
  hotel_code: ({ hotel }) => hotel.code,
  hotel_name: ({ hotel }) => hotel.name,
};

/** A CSV that is read one hotel at a time, and begins each row with its hotel. */
export function csvByHotel<Row extends object>(
  { hotels }: PackScope,
  path: string,
  columns: Columns<Row>,
  rowsAt: (hotelId: number) => Row[] | Promise<Row[]>,
): PackFile {
  async function* batches() {
    for (const hotel of hotels) yield (await rowsAt(hotel.id)).map((row) => ({ ...row, hotel }));
  }
  return csvFile<Row & { hotel: PastHotel }>(path, { ...HOTEL_COLUMNS, ...columns }, batches());
}
