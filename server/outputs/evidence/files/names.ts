import { hotelsInPeriod, userEmailAt, userNameAt, type PastHotel } from '#server/engine/history/names.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

type Person = Record<'name' | 'email', string | null>;

/** A scope with its hotels, and every user, as they were called at the period's end. */
export interface NamedScope extends PackScope {
  hotels: PastHotel[];
  people: Map<number, Person>;
}

export async function withNames(scope: Omit<PackScope, 'hotelIds'>): Promise<NamedScope> {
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
  return {
    ...scope,
    hotels,
    hotelIds: hotels.map(({ id }) => id),
    people: new Map(people.map((person) => [person.id, person])),
  };
}

/** Such as `asked_by` and `asked_by_email`. Two people can have one name. */
export function personColumns<Row>(
  { people }: NamedScope,
  header: string,
  idOf: (row: Row) => number | null | undefined,
): Columns<Row> {
  const personOf = (row: Row) => people.get(idOf(row) ?? 0);
  return { [header]: (row) => personOf(row)?.name, [`${header}_email`]: (row) => personOf(row)?.email };
}

/** A CSV that is read one hotel at a time, and begins each row with its hotel. */
export function csvByHotel<Row extends object>(
  { hotels }: NamedScope,
  path: string,
  columns: Columns<Row>,
  rowsAt: (hotelId: number) => Row[] | Promise<Row[]>,
): PackFile {
  async function* batches() {
    for (const hotel of hotels) yield (await rowsAt(hotel.id)).map((row) => ({ ...row, hotel }));
  }
  const ofHotel: Columns<{ hotel: PastHotel }> = {
    hotel_pid: ({ hotel }) => hotel.id,
    hotel_code: ({ hotel }) => hotel.code,
    hotel_name: ({ hotel }) => hotel.name,
  };
  return csvFile<Row & { hotel: PastHotel }>(path, { ...ofHotel, ...columns }, batches());
}
