import type { ListImportResult, ListOptions } from '#contract/calls/list-imports.ts';
import { propertyFields, type PropertyFields } from '#contract/calls/properties.ts';
import { tagKey, tagList } from '#contract/tags.ts';
import { writeTags } from '#server/accounts/tags/cells.ts';
import { readGrantingTags, tagsOfHotels } from '#server/accounts/tags/queries.ts';
import { readSpeller } from '#server/accounts/tags/spelling.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import {
  compareRow,
  filled,
  requireValues,
  storing,
  summarize,
  type Step,
} from '#server/platform/imports/list-plan.ts';
import { convertRows, readTable, type Row } from '#server/platform/imports/read-table.ts';
import { readBoolean } from '#server/platform/imports/values.ts';
import { checkedFields } from '#server/platform/problems/checked-fields.ts';
import { describeProblem, Failure } from '#server/platform/problems/failure.ts';
import { changeProperty, editProperty } from './changes.ts';
import { extraColumns, extrasReader, type Extras, type HotelImportQuery } from './import-extras.ts';
import { changeTags } from './manage.ts';
import type { HotelChange, HotelEditor } from './services.ts';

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
type ImportedFields = Required<PropertyFields>;
type StoredHotel = ImportedFields & { id: number };
type ReadExtras = ReturnType<typeof extrasReader>['read'];

/** For hotels that come without one, in turn. No green, amber or red: those mean something. */
const COLORS = ['#1c7ed6', '#7048e8', '#0c8599', '#ae3ec9', '#4263eb', '#495057', '#c2255c', '#1098ad'];

const givenFields = propertyFields.omit({ tags: true, status: true, expected_machines: true }).partial();

const NO_EXTRAS: Extras = { tags: {}, status: 'open', expected_machines: null };

/** As a preview shows them. */
const asText = ({ tags, status, expected_machines }: Extras) => ({
  tags: writeTags(tagList(tags)),
  status,
  expected_machines: expected_machines?.toString() ?? null,
});

/** Plans each row in turn, as if the rows above it had been applied. */
function rowPlanner(hotels: StoredHotel[], readExtras: ReadExtras, options: ListOptions) {
  const byCode = new Map(hotels.map((hotel) => [hotel.code.toLowerCase(), hotel]));
  const names = new Set(hotels.map(({ name }) => name.toLowerCase()));
  const plannedCodes = new Set<string>();
  /** The keys of the tags that some hotel gains or loses, and how many hotels differ but are not updated. */
  const found = { movedTags: new Set<string>(), notUpdated: 0 };

  function noteTags(before: Extras, after: Extras) {
    const keys = [...tagList(before.tags), ...tagList(after.tags)].map(tagKey);
    for (const key of keys) if (keys.indexOf(key) === keys.lastIndexOf(key)) found.movedTags.add(key);
  }

  function takeName(name: string, formerName = '') {
    const isOwn = name.toLowerCase() === formerName.toLowerCase();
    if (!isOwn && names.has(name.toLowerCase())) throw new Failure('property_name_taken', { name });
    names.delete(formerName.toLowerCase());
    names.add(name.toLowerCase());
  }

  function update(row: HotelRow, stored: StoredHotel, given: Partial<Omit<ImportedFields, keyof Extras>>) {
    const { id, code, tags, status, expected_machines } = stored;
    const record = { line: row.line, key: code, id };
    const shown = { ...stored, ...asText(stored) };
    if (!options.update && 'updated' in compareRow(record, shown, given))
      throw new Failure('property_code_taken', { code: row.cells.code });

    const extras = readExtras(row, { tags, status, expected_machines });
    const step = storing(compareRow(record, shown, { ...given, ...asText(extras) }), extras);
    if (!('updated' in step)) return step;
    if (!options.update) {
      found.notUpdated += 1;
      return { unchanged: true } as const;
    }
    if (given.name) takeName(given.name, stored.name);
    noteTags(stored, extras);
    return step;
  }

  function plan(row: HotelRow): Step<ImportedFields, Partial<ImportedFields>> {
    const { cells } = row;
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

    if (stored) return update(row, stored, given);

    const { code } = cells;
    const { name, address } = requireValues({ name: given.name, address: given.address });
    const color = given.color ?? COLORS[names.size % COLORS.length] ?? '';
    takeName(name);
    const extras = readExtras(row, NO_EXTRAS);
    noteTags(NO_EXTRAS, extras);
    return {
      created: { code, name, address, color, is_visible: given.is_visible ?? true, ...extras },
      label: code,
    };
  }

  function planRow(row: HotelRow) {
    const step = plan(row);
    plannedCodes.add(row.cells.code.toLowerCase());
    return step;
  }

  return { planRow, found };
}

const noteOn = (code: string, count: number, values: Record<string, string> = {}) =>
  count > 0 ? [describeProblem(code, { ...values, count })] : [];

/** Adds the file's new hotels and, if asked to, updates those whose code exists. */
export async function importHotelFile(
  editor: HotelEditor,
  file: Uint8Array,
  query: HotelImportQuery,
): Promise<ListImportResult> {
  const { db, clock, audit } = editor;
  const namesInUse = (await tagsOfHotels(db).execute()).map(({ name }) => name);
  const { takesExtra, meanings, offered } = extraColumns([...new Set(namesInUse)], query);
  const table = await readTable(file, columnsFor(query), { ...query, takesExtra });

  async function run(change: HotelChange) {
    const { trx, now } = change;
    const hotels = await trx
      .selectFrom('properties')
      .select(['id', 'code', 'name', 'color', 'address', 'is_visible', 'tags', 'status', 'expected_machines'])
      .execute();
    const extras = extrasReader(meanings, await readSpeller(trx));
    const { planRow, found } = rowPlanner(hotels, extras.read, query);
    const { creations, updates, answer } = summarize(await convertRows(table, planRow), table, query);

    const tagColumns = offered.flatMap(({ heading, is_tag }) => (is_tag ? heading : []));
    const granting = (await readGrantingTags(trx)).filter((tag) => found.movedTags.has(tagKey(tag)));
    answer.notes.push(
      ...noteOn('import_tag_columns', tagColumns.length, { columns: tagColumns.join(', ') }),
      ...noteOn('import_tags_grant', granting.length, { tags: writeTags(granting) }),
      ...noteOn('import_not_updated', found.notUpdated),
      ...extras.notes(),
    );
    if (query.dry_run) return answer;

    // Updates come first, since a new hotel may take a name that one of them frees.
    for (const { id, fields } of updates)
      await changeProperty(trx, audit, id, () => editProperty(change, id, fields));
    await insertMany(
      trx,
      'properties',
      creations.map((fields) => ({ ...fields, created_at: now, updated_at: now })),
    );
    const tags = [...new Set(creations.flatMap((hotel) => tagList(hotel.tags)))];
    await audit.record(trx, {
      action: 'properties-imported',
      after: { ...importCounts(answer), created: answer.created, ...(tags.length > 0 && { tags }) },
    });
    return answer;
  }

  const answer = await (query.dry_run
    ? db.transaction().execute((trx) => run({ trx, now: clock.now() }))
    : changeTags(editor, run));
  return { ...answer, tag_columns: offered };
}
