import type { ListImportResult } from '#contract/calls/list-imports.ts';
import { propertyFields } from '#contract/calls/properties.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { importCounts } from '#server/api/audit/import-counts.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { convertRows, readTable } from '#server/platform/imports/read-table.ts';
import { checkedFields } from '#server/platform/problems/checked-fields.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';

const COLUMNS = {
  code: { required: true, longest: 40, aliases: ['hotel code', 'property code'] },
  name: {
    required: true,
    longest: 200,
    aliases: ['hotel', 'hotel name', 'property', 'nom', 'établissement'],
  },
  color: { longest: 20, aliases: ['colour', 'couleur'] },
  address: { required: true, longest: 500, aliases: ['adresse'] },
};

/** For hotels that come without one, in turn. No green, amber or red: those mean something. */
const COLORS = ['#1c7ed6', '#7048e8', '#0c8599', '#ae3ec9', '#4263eb', '#495057', '#c2255c', '#1098ad'];

/** Adds the file's hotels. One whose code or name is taken is rejected, so that nothing is overwritten. */
export async function importHotelFile(
  { db, clock, audit }: Needs<'db' | 'clock'> & { audit: Audit },
  file: Uint8Array,
  dryRun = false,
): Promise<ListImportResult> {
  const table = await readTable(file, COLUMNS);
  return db.transaction().execute(async (trx) => {
    const existing = await trx.selectFrom('properties').select(['code', 'name']).execute();
    const codes = new Set(existing.map(({ code }) => code.toLowerCase()));
    const names = new Set(existing.map(({ name }) => name.toLowerCase()));
    const now = clock.now();

    const hotels = await convertRows(table, ({ cells }) => {
      const color = cells.color || (COLORS[codes.size % COLORS.length] ?? '');
      const { code, name, ...fields } = checkedFields(propertyFields, { ...cells, color });
      if (codes.has(code.toLowerCase())) throw new Failure('property_code_taken', { code });
      if (names.has(name.toLowerCase())) throw new Failure('property_name_taken', { name });
      codes.add(code.toLowerCase());
      names.add(name.toLowerCase());
      return { code, name, ...fields, created_at: now, updated_at: now };
    });

    const created = hotels.map(({ code }) => code);
    const result = { imported: hotels.length, created, ...table.rejections.toAnswer(), notes: table.notes };
    if (dryRun) return result;

    await insertMany(trx, 'properties', hotels);
    await audit.record(trx, { action: 'properties-imported', after: { ...importCounts(result), created } });
    return result;
  });
}
