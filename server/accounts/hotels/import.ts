import type { QueryOf } from '#contract/call.ts';
import type { importProperties, ListImportResult, ListOptions } from '#contract/calls/list-imports.ts';
import { propertyFields, type PropertyFields } from '#contract/calls/properties.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import {
  compareRow,
  filled,
  requireValues,
  summarize,
  type Step,
} from '#server/platform/imports/list-plan.ts';
import { convertRows, readTable, type Row } from '#server/platform/imports/read-table.ts';
import { readBoolean } from '#server/platform/imports/values.ts';
import { checkedFields } from '#server/platform/problems/checked-fields.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { editProperty } from './changes.ts';
import { readProperty } from './queries.ts';
import type { HotelChange, HotelServices } from './services.ts';

function columnsFor(options: ListOptions) {
  const forNewHotels = { required: !options.update, mayBeEmpty: true };
  return {
    code: { required: true, longest: 40, aliases: ['hotel code', 'property code'] },
    name: {
      ...forNewHotels,
      longest: 200,
      aliases: ['hotel', 'hotel name', 'property', 'nom', 'établissement'],
    },
    color: { longest: 20, aliases: ['colour', 'couleur'] },
    address: { ...forNewHotels, longest: 500, aliases: ['adresse'] },
    is_visible: { longest: 20, aliases: ['visible'] },
  };
}

type HotelRow = Row<keyof ReturnType<typeof columnsFor>>;
type ImportedFields = Omit<PropertyFields, 'tags' | 'expected_machines'>;
type StoredHotel = ImportedFields & { id: number };

/** For hotels that come without one, in turn. No green, amber or red: those mean something. */
const COLORS = ['#1c7ed6', '#7048e8', '#0c8599', '#ae3ec9', '#4263eb', '#495057', '#c2255c', '#1098ad'];

const givenFields = propertyFields.omit({ tags: true, expected_machines: true }).partial();

/** Makes the function that plans each row in turn, as if the rows above it had been applied. */
function rowPlanner(hotels: StoredHotel[], options: ListOptions) {
  const byCode = new Map(hotels.map((hotel) => [hotel.code.toLowerCase(), hotel]));
  const names = new Set(hotels.map(({ name }) => name.toLowerCase()));
  const plannedCodes = new Set<string>();

  function takeName(name: string, formerName = '') {
    const isOwn = name.toLowerCase() === formerName.toLowerCase();
    if (!isOwn && names.has(name.toLowerCase())) throw new Failure('property_name_taken', { name });
    names.delete(formerName.toLowerCase());
    names.add(name.toLowerCase());
  }

  function plan({ line, cells }: HotelRow): Step<ImportedFields, Partial<ImportedFields>> {
    const { code: _code, ...given } = checkedFields(givenFields, {
      code: cells.code,
      name: filled(cells.name),
      color: filled(cells.color),
      address: filled(cells.address),
      is_visible: readBoolean(cells.is_visible, 'is_visible'),
    });
    const stored = byCode.get(cells.code.toLowerCase());
    if (plannedCodes.has(cells.code.toLowerCase())) {
      throw new Failure('property_code_taken', { code: cells.code });
    }

    if (stored) {
      const step = compareRow({ line, key: stored.code, id: stored.id }, stored, given);
      if ('updated' in step && !options.update)
        throw new Failure('property_code_taken', { code: cells.code });
      if ('updated' in step && given.name) takeName(given.name, stored.name);
      return step;
    }

    const { code } = cells;
    const { name, address } = requireValues({ name: given.name, address: given.address });
    const color = given.color ?? COLORS[names.size % COLORS.length] ?? '';
    takeName(name);
    return { created: { code, name, address, color, is_visible: given.is_visible ?? true }, label: code };
  }

  return (row: HotelRow) => {
    const step = plan(row);
    plannedCodes.add(row.cells.code.toLowerCase());
    return step;
  };
}

/** Adds the file's new hotels and, if asked to, updates those whose code exists. */
export async function importHotelFile(
  { db, clock, scores, audit }: Pick<HotelServices, 'db' | 'clock' | 'scores'> & { audit: Audit },
  file: Uint8Array,
  query: QueryOf<typeof importProperties>,
): Promise<ListImportResult> {
  const table = await readTable(file, columnsFor(query), query);

  async function run(change: HotelChange) {
    const { trx, now } = change;
    const hotels = await trx
      .selectFrom('properties')
      .select(['id', 'code', 'name', 'color', 'address', 'is_visible'])
      .execute();
    const steps = await convertRows(table, rowPlanner(hotels, query));
    const { creations, updates, answer } = summarize(steps, table, query);
    if (query.dry_run) return answer;

    // Updates come first, since a new hotel may take a name that one of them frees.
    for (const { id, fields } of updates) {
      const before = await readProperty(trx, id);
      await editProperty(change, id, fields);
      const after = await readProperty(trx, id);
      await audit.record(trx, { action: 'property-changed', hotels: [id], before, after });
    }
    await insertMany(
      trx,
      'properties',
      creations.map((fields) => ({ ...fields, created_at: now, updated_at: now })),
    );
    await audit.record(trx, {
      action: 'properties-imported',
      after: { ...importCounts(answer), created: answer.created },
    });
    return answer;
  }

  return query.dry_run
    ? db.transaction().execute((trx) => run({ trx, now: clock.now() }))
    : scores.change(run);
}
