// Reads a file of users: one made by hand, our own export, or that of Entra ID, Microsoft 365 or Google Workspace.
import type { QueryOf } from '#contract/call.ts';
import type { importUsers } from '#contract/calls/list-imports.ts';
import { createUser, type UserFields } from '#contract/calls/users.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { ROLES, type Role } from '#contract/roles.ts';
import { simplify } from '#server/platform/imports/columns.ts';
import { dateReader } from '#server/platform/imports/dates.ts';
import { filled } from '#server/platform/imports/list-plan.ts';
import { convertRows, readTable, type Row } from '#server/platform/imports/read-table.ts';
import { readBoolean } from '#server/platform/imports/values.ts';
import { checkedFields } from '#server/platform/problems/checked-fields.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { STATUS_COLUMNS, statusReader } from './import-status.ts';

export type UserImportQuery = QueryOf<typeof importUsers>;

const MOST_USERS = 5000;

const GOOGLE_EMAIL = 'Email Address [Required]';
const PRINCIPAL_NAMES = [
  'userPrincipalName',
  'User name [userPrincipalName] Required',
  'User principal name [userPrincipalName] Required',
];

function columnsFor(query: UserImportQuery) {
  const forNewUsers = { required: !query.update, mayBeEmpty: true };
  return {
    firstname: {
      ...forNewUsers,
      longest: 100,
      aliases: ['given name', 'prénom', 'First Name [Required]', 'First name [givenName]'],
    },
    lastname: {
      ...forNewUsers,
      longest: 100,
      aliases: [
        'surname',
        'family name',
        'nom',
        'nom de famille',
        'Last Name [Required]',
        'Last name [surname]',
      ],
    },
    email: {
      required: true,
      mayBeEmpty: true,
      longest: 254,
      aliases: ['mail', 'e-mail address', 'courriel', GOOGLE_EMAIL, ...PRINCIPAL_NAMES],
    },
    // Only a directory has it. Entra ID leaves `mail` empty for someone with no mailbox.
    directory_sign_in: { longest: 254, aliases: [GOOGLE_EMAIL, ...PRINCIPAL_NAMES] },
    // A new user needs it, so that a blank cell never opens every hotel to someone.
    property_rights: {
      ...forNewUsers,
      required: forNewUsers.required && !query.property_rights,
      unless: 'tag_rights',
      longest: 100_000,
      aliases: ['hotels', 'hotel access', 'hotel codes', 'properties', 'accès aux hôtels', 'établissements'],
    },
    tag_rights: { longest: 20_000, aliases: ['access by tag', 'accès par étiquette'] },
    access_ends_on: {
      longest: 80,
      aliases: [
        'access ends',
        'end of access',
        'last day of access',
        'fin d’accès',
        'fin de l’accès',
        'dernier jour d’accès',
      ],
    },
    // One column under either name. Beside `rights`, a `role` may hold job titles, and is ignored.
    rights: { longest: 40, aliases: ['role', 'droits'] },
    is_admin: { longest: 20, aliases: ['admin'] },
    language: { longest: 20, aliases: ['langue'] },
    ...STATUS_COLUMNS,
  };
}

type UserRow = Row<keyof ReturnType<typeof columnsFor>>;

/** What one row says. A field that it says nothing of is undefined. */
export interface Person {
  line: number;
  email: string;
  /** The name that they sign in to a directory with. An earlier import may have taken it for their address. */
  signIn: string;
  fields: Partial<Omit<UserFields, 'tag_rights'>>;
  tagCell: string;
}

/** A role by its id, or by its name on the screens in any language. */
const ROLES_BY_NAME = new Map(
  ROLES.flatMap((role) =>
    [role, ...LANGUAGES.map((language) => translator(language)(`roles.names.${role}`))].map(
      (name): [string, Role] => [simplify(name), role],
    ),
  ),
);

function roleFields(name: string): Pick<UserFields, 'role' | 'rights'> {
  if (name === '') return {};
  // It only says "not an admin", so an analyst stays one.
  if (simplify(name) === 'normal') return { rights: 'normal' };
  const role = ROLES_BY_NAME.get(simplify(name));
  if (!role) throw new Failure('invalid_field_role', { value: name });
  return { role, rights: role === 'admin' ? 'admin' : 'normal' };
}

const givenFields = createUser.body.partial().required({ email: true });

function personOf(row: UserRow, accessEndsOn: Day | null, isEnabled?: boolean): Person {
  const { line, cells, absent } = row;
  const address = cells.email || cells.directory_sign_in;
  if (address === '') throw new Failure('import_missing_value', { column: 'email' });
  // Microsoft's sign-in name for a guest looks like an address, but takes no mail.
  if (/#EXT#@/i.test(address)) throw new Failure('invalid_field_email', { value: address });

  const { email, ...fields } = checkedFields(givenFields, {
    email: address,
    firstname: filled(cells.firstname),
    lastname: filled(cells.lastname),
    property_rights: filled(cells.property_rights),
    ...roleFields(cells.rights),
    is_admin: readBoolean(cells.is_admin, 'is_admin'),
    // The one empty cell that says something: no end.
    access_ends_on: absent.has('access_ends_on') ? undefined : accessEndsOn,
    language: filled(cells.language.toLowerCase()) as UserFields['language'],
    is_active: isEnabled,
  });
  return { line, email, signIn: cells.directory_sign_in.toLowerCase(), fields, tagCell: cells.tag_rights };
}

export async function readUserFile(file: Uint8Array, query: UserImportQuery, calendar: Calendar) {
  const table = await readTable(file, columnsFor(query), query);
  if (table.rows.length > MOST_USERS) throw new Refusal(413, 'too_many_users', { most: MOST_USERS });
  const readDate = await dateReader(table.rows, 'access_ends_on', {
    timeZone: calendar.timeZone,
    order: query.date_order,
  });
  const status = statusReader(table.rows);
  const people = await convertRows(table, (row) =>
    personOf(row, row.cells.access_ends_on ? calendar.dayOf(readDate(row)) : null, status.isEnabled(row)),
  );

  return { rows: people, rejections: table.rejections, notes: [...status.notes, ...table.notes] };
}
