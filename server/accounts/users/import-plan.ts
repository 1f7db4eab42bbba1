// Decides what each row of a file does to the users, within the caller's rights.
import { sql } from 'kysely';
import { ALL_HOTELS, type UserFields } from '#contract/calls/users.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { compareNames } from '#contract/names.ts';
import { formatTag, tagKey } from '#contract/tags.ts';
import { readTagCell, writeTags } from '#server/accounts/tags/cells.ts';
import { tagsOfHotels } from '#server/accounts/tags/queries.ts';
import { readSpeller } from '#server/accounts/tags/spelling.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { confine } from '#server/api/access/confine.ts';
import { policiesOf } from '#server/api/access/row-policies.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { compareRow, requireValues, storing, type Step } from '#server/platform/imports/list-plan.ts';
import { Failure, Refusal } from '#server/platform/problems/failure.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { requireAuthority, type Grant } from './grants.ts';
import type { Person, UserImportQuery } from './import-file.ts';
import { hotelCodes } from './queries.ts';
import { ownTags } from './rights.ts';
import { roleAfter } from './role-fields.ts';

type UserStep = Step<{ fields: UserFields; grant: Grant }, Partial<UserFields>>;
type StoredUser = Awaited<ReturnType<typeof listUsers>>[number];
type Access = Pick<StoredUser, 'email' | 'role' | 'property_rights' | 'tag_rights' | 'is_active'> &
  Pick<UserFields, 'access_ends_on'>;

/** As our exports write it. */
const ALL_WORDS = new Set([
  ALL_HOTELS,
  ...LANGUAGES.map((language) => translator(language)('hotels.all').toLowerCase()),
]);

const ACCESS_FIELDS = new Set(['role', 'property_rights', 'tag_rights', 'access_ends_on', 'is_active']);

const isPermanentAdmin = ({ role, is_active, access_ends_on }: Access) =>
  role === 'admin' && is_active && !access_ends_on;

async function listUsers(db: Database) {
  const rows = await db
    .selectFrom('users')
    .select(['id', 'email', 'firstname', 'lastname', 'role', 'access_ends_on', 'is_active', 'language'])
    .select(['has_all_hotels', hotelCodes.as('codes'), ownTags.as('tags')])
    .where('deleted_at', 'is', null)
    .execute();
  return rows.map(({ has_all_hotels, codes, tags, ...user }) => ({
    ...user,
    property_rights: has_all_hotels ? ALL_HOTELS : codes.toSorted().join(),
    tag_rights: tags.toSorted(compareNames),
  }));
}

async function hotelReader(trx: Transaction) {
  const hotels = await trx.selectFrom('properties').select(['id', 'code']).execute();
  const speller = await readSpeller(trx);
  const tagged = await tagsOfHotels(trx)
    .select(sql<number[]>`array_agg(id)`.as('ids'))
    .execute();
  const byTag = new Map(tagged.map(({ name, value, ids }) => [tagKey(formatTag(name, value)), ids]));
  const byCode = new Map(hotels.map((hotel) => [hotel.code.toLowerCase(), hotel]));
  const find = (code: string) => byCode.get(code.trim().toLowerCase());

  /** Writes a list of hotels in one way only, so that two can be compared. */
  function normalize(list: string): string {
    // A code cannot hold a comma, but may hold the other separators.
    const entries = list.split(',').flatMap((entry) => (find(entry) ? entry : entry.split(/[;|\n]/)));
    const codes = entries
      .map((entry) => entry.trim())
      .filter(Boolean)
      .map((code) => {
        const known = find(code)?.code ?? (ALL_WORDS.has(code.toLowerCase()) && ALL_HOTELS);
        if (!known) throw new Failure('unknown_hotel_code', { code });
        return known;
      });
    return codes.includes(ALL_HOTELS) ? ALL_HOTELS : [...new Set(codes)].toSorted().join();
  }

  /** A tag that no hotel has is more likely mistyped than meant for later, unless the user holds it already. */
  function readTags(cell: string, held: string[] = []): string[] {
    if (cell === '') return held;
    const tags = readTagCell(cell, held).map((tag) => (held.includes(tag) ? tag : speller.tag(tag)));
    const unknown = tags.find((tag) => !byTag.has(tagKey(tag)) && !held.includes(tag));
    if (unknown) throw new Failure('unknown_tag', { tag: unknown });
    return [...new Set(tags)].toSorted(compareNames);
  }

  function grantOf({ email, role, property_rights, tag_rights, access_ends_on, is_active }: Access): Grant {
    const hasAll = role === 'admin' || property_rights === ALL_HOTELS;
    const ids = property_rights.split(',').flatMap((code) => find(code)?.id ?? []);
    const taggedIds = tag_rights.flatMap((tag) => byTag.get(tagKey(tag)) ?? []);
    return {
      email,
      role,
      hotels: hasAll ? 'all' : [...ids, ...taggedIds],
      tags: hasAll ? 'all' : tag_rights,
      accessEndsOn: access_ends_on ?? null,
      isEnabled: is_active,
    };
  }

  return { normalize, readTags, grantOf };
}

function labelOf({ email, role, property_rights, tag_rights, access_ends_on }: Access): string {
  const hotels = [property_rights, ...tag_rights].filter(Boolean).join();
  const label = `${email} (${role === 'manager' ? 'normal' : role}: ${hotels})`;
  return access_ends_on ? `${label} → ${access_ends_on}` : label;
}

/** Makes the function that plans each person in turn, as if those above them had been applied. */
export async function userPlanner(
  trx: Transaction,
  caller: Caller,
  people: Person[],
  query: UserImportQuery,
) {
  const { normalize, readTags, grantOf } = await hotelReader(trx);
  const everyone = await listUsers(trx);
  const taken = new Set(everyone.map(({ email }) => email));
  const permanentAdmins = new Set(everyone.filter(isPermanentAdmin).map(({ id }) => id));
  // Someone beyond the caller's hotels is only "taken": a comparison would tell what their record holds.
  const inSight = await listUsers(confine(trx, caller.hotels, policiesOf(caller)));
  const reachable = new Map(inSight.map((user) => [user.email, user]));
  const disabledInFile = new Set(
    people.flatMap(({ email, fields }) => (fields.is_active === false ? email : [])),
  );

  function create({ email, fields, tagCell }: Person): UserStep {
    const fallback = tagCell ? '' : query.property_rights || undefined;
    const { firstname, lastname, property_rights = fallback } = fields;
    const given = requireValues({ firstname, lastname, property_rights });
    const user = {
      ...fields,
      ...given,
      email,
      role: roleAfter(fields),
      property_rights: normalize(given.property_rights),
      tag_rights: readTags(tagCell),
      is_active: fields.is_active ?? true,
    };
    const grant = grantOf(user);
    requireAuthority(caller, undefined, grant);
    taken.add(email);
    return { created: { fields: user, grant }, label: labelOf(user) };
  }

  function update({ line, fields, tagCell }: Person, stored: StoredUser): UserStep {
    const { rights: _rights, is_admin: _isAdmin, ...given } = fields;
    const tag_rights = readTags(tagCell, stored.tag_rights);
    const shown = { ...stored, tag_rights: writeTags(stored.tag_rights) };
    const compared = compareRow({ line, key: stored.email, id: stored.id }, shown, {
      ...given,
      role: roleAfter(fields, stored.role),
      property_rights: given.property_rights && normalize(given.property_rights),
      tag_rights: writeTags(tag_rights),
    });
    const step = storing(compared, { tag_rights });
    if ('updated' in step) {
      if (!query.update) throw new Failure('email_taken');
      const after = { ...stored, ...step.updated.fields, tag_rights };
      const changesAccess = step.updated.changes.some(({ field }) => ACCESS_FIELDS.has(field));
      if (changesAccess && stored.id === caller.userId) throw new Failure('import_own_access');
      requireAuthority(caller, grantOf(stored), grantOf(after));

      const isLastAdmin = permanentAdmins.has(stored.id) && permanentAdmins.size === 1;
      if (isPermanentAdmin(after)) permanentAdmins.add(stored.id);
      else if (isLastAdmin) throw new Failure('last_admin');
      else permanentAdmins.delete(stored.id);
    }
    // A second row for them finds the address taken.
    reachable.delete(stored.email);
    return step;
  }

  function plan(person: Person): UserStep {
    const { email, signIn, fields } = person;
    if (fields.is_active !== false && disabledInFile.has(email))
      throw new Failure('import_disabled_elsewhere');
    const knownAs = [email, signIn].find((address) => taken.has(address));
    if (knownAs === undefined) return create(person);
    const user = reachable.get(knownAs);
    if (!user) throw new Failure('email_taken');
    return update(person, user);
  }

  // What would refuse a call for one user only rejects that user's row.
  return (person: Person) => {
    try {
      return plan(person);
    } catch (error) {
      throw error instanceof Refusal ? new Failure(error.problem.code, error.problem.values) : error;
    }
  };
}
