import type { ListImportResult } from '#contract/calls/list-imports.ts';
import { ALL_HOTELS, createUser, type UserFields } from '#contract/calls/users.ts';
import { convertRows, readTable, type Row } from '#server/platform/imports/read-table.ts';
import { readBoolean } from '#server/platform/imports/values.ts';
import { checkedFields } from '#server/platform/problems/checked-fields.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { addUser, changeUsers } from './changes.ts';
import { isAdminIn } from './rights.ts';

const MOST_USERS = 5000;

const COLUMNS = {
  firstname: { required: true, longest: 100, aliases: ['given name', 'prénom'] },
  lastname: { required: true, longest: 100, aliases: ['surname', 'family name', 'nom'] },
  email: { required: true, longest: 254, aliases: ['mail', 'e-mail address', 'courriel'] },
  // Required, so that a blank cell never opens every hotel to someone.
  property_rights: {
    required: true,
    longest: 100_000,
    aliases: ['hotels', 'hotel access', 'hotel codes', 'properties', 'accès aux hôtels', 'établissements'],
  },
  rights: { longest: 20, aliases: ['role', 'droits'] },
  is_admin: { longest: 20, aliases: ['admin'] },
  is_active: { longest: 20, aliases: ['active', 'enabled', 'actif'] },
  language: { longest: 20, aliases: ['langue'] },
};

function fieldsOf({ cells }: Row<keyof typeof COLUMNS>): UserFields {
  const lowered = (cell: string) => cell.toLowerCase() || undefined;
  const fields = checkedFields(createUser.body, {
    ...cells,
    property_rights: cells.property_rights.replaceAll(/[;|\n]/g, ','),
    rights: lowered(cells.rights) as UserFields['rights'],
    language: lowered(cells.language) as UserFields['language'],
    is_admin: readBoolean(cells.is_admin, 'is_admin'),
    is_active: readBoolean(cells.is_active, 'is_active'),
  });
  try {
    isAdminIn(fields);
  } catch {
    throw new Failure('rights_disagree');
  }
  return fields;
}

/** Adds the file's users. One whose address is taken is rejected, so that nobody's rights are overwritten. */
export async function importUserFile(
  { db, clock }: Needs<'db' | 'clock'>,
  file: Uint8Array,
  dryRun = false,
): Promise<ListImportResult> {
  const table = await readTable(file, COLUMNS);
  if (table.rows.length > MOST_USERS) throw new Refusal(413, 'too_many_users', { most: MOST_USERS });

  return changeUsers(db, async (trx) => {
    const users = await trx.selectFrom('users').select('email').where('deleted_at', 'is', null).execute();
    const hotels = await trx.selectFrom('properties').select('code').execute();
    const emails = new Set(users.map(({ email }) => email));
    const codes = new Set(['', ALL_HOTELS, ...hotels.map(({ code }) => code.toLowerCase())]);

    const people = await convertRows(table, (row) => {
      const fields = fieldsOf(row);
      const code = fields.property_rights?.split(',').find((code) => !codes.has(code.trim().toLowerCase()));
      if (code !== undefined) throw new Failure('unknown_hotel_code', { code: code.trim() });
      if (emails.has(fields.email)) throw new Failure('email_taken');
      emails.add(fields.email);
      return fields;
    });

    if (!dryRun) for (const fields of people) await addUser({ db: trx, clock }, fields);
    const created = people.map(
      (person) => `${person.email} (${isAdminIn(person) ? 'admin' : 'normal'}: ${person.property_rights})`,
    );
    return { imported: people.length, created, ...table.rejections.toAnswer(), notes: table.notes };
  });
}
