import type { FastifyRequest } from 'fastify';
import { sql } from 'kysely';
import { isWrite, type Call } from '#contract/call.ts';
import { SAME_ORIGIN_HEADER } from '#contract/calls/sign-in.ts';
import { pid } from '#contract/fields.ts';
import { can, type Permission } from '#contract/roles.ts';
import { isNarrowedByTag } from '#contract/tags.ts';
import type { Database } from '#server/platform/database/database.ts';
import { parameter, prepared } from '#server/platform/database/prepared.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { SignInRules } from '#server/platform/settings/settings.ts';
import type { Authenticate, Caller } from './caller.ts';
import { confine } from './confine.ts';
import { covers, requireHotels, type HotelRights } from './hotel-rights.ts';
import { policiesOf, UNLINKED_SITES } from './row-policies.ts';
import { readSessionCookie } from './session-cookie.ts';
import { narrowByTags } from './tags.ts';

function headerToken({ headers }: FastifyRequest): string | undefined {
  const header = headers['x-api-key'];
  return typeof header === 'string' && header !== '' ? header : undefined;
}

function cookieToken(request: FastifyRequest, call: Call): string | undefined {
  const cookie = readSessionCookie(request);
  if (cookie && call.method !== 'GET' && !request.headers[SAME_ORIGIN_HEADER]) {
    throw new Refusal(403, 'cross_site');
  }
  return cookie;
}

const hotelIds = (db: Database) => db.selectFrom('properties').select('id');
const findHotelById = prepared((db) => hotelIds(db).where('id', '=', parameter<number>(1)));
const findHotelByCode = prepared((db) =>
  hotelIds(db).where(sql<boolean>`lower(code) = lower(${parameter(1)})`),
);

/** Someone with a list of hotels gets the same refusal whether or not the hotel exists. */
async function requireHotelInPath(db: Database, { hotels }: Caller, request: FastifyRequest) {
  const params = request.params as { pid?: string; code?: string };
  const hotel = await (params.code === undefined
    ? findHotelById(db, pid.safeParse(params.pid).data ?? null)
    : findHotelByCode(db, params.code));
  if (hotel && covers(hotels, [hotel.id])) return;
  throw hotels === 'all' ? new Refusal(404, 'no_such_property') : new Refusal(403, 'not_your_hotel');
}

export function requirePermission({ role }: Caller, permission: Permission): void {
  // Programs know a normal user's refusal as `admins_only`.
  if (!can(role, permission)) throw new Refusal(403, role === 'manager' ? 'admins_only' : 'not_permitted');
}

/** For whatever would leave the holder of a leaked API token a way in once it is revoked. */
export function requireSession({ token }: Caller, { tokensNeedSession }: SignInRules): void {
  if (tokensNeedSession && token.kind === 'api') throw new Refusal(403, 'session_needed');
}

function requireWithinToken({ token }: Caller, call: Call, request: FastifyRequest): void {
  if (token.readOnly && isWrite(call)) throw new Refusal(403, 'read_only_token');
  if (token.pushSource === null) return;

  const source = pid.safeParse((request.params as { pid?: string }).pid).data;
  const isItsPush = call.acceptsPushToken && source === token.pushSource && headerToken(request);
  if (!isItsPush) throw new Refusal(403, 'push_only_token');
}

/** Checks a call's permission and scope before its body is read. Gives the caller: null only for a public call. */
export async function authorize(
  { db, authenticate }: { db: Database; authenticate: Authenticate },
  call: Call,
  request: FastifyRequest,
): Promise<Caller | null> {
  if (call.permission === 'public') return null;

  const token = headerToken(request) ?? cookieToken(request, call);
  // No read counts, since a poll cannot be told from a person. A page reports its reader by a write of its own.
  const caller = token && (await authenticate(token, { isActivity: isWrite(call) }));
  if (!caller) throw new Refusal(401, 'not_signed_in');

  requirePermission(caller, call.permission);
  requireWithinToken(caller, call, request);
  if (call.scope === 'group') requireHotels(caller.hotels, 'all');
  if (call.scope === 'hotel') await requireHotelInPath(db, caller, request);
  return caller;
}

/** Any call names a hotel in its query or body as `propertyPid`. */
export function requireHotelInInput({ hotels }: Caller, { query, body }: FastifyRequest): void {
  for (const input of [query, body] as ({ propertyPid?: unknown } | undefined)[]) {
    if (typeof input?.propertyPid === 'number') requireHotels(hotels, [input.propertyPid]);
  }
}

/** A read that is posted, such as a report, may name its tag in its body. */
function tagsIn({ query, body }: FastifyRequest): string[] {
  const named = [query, body].flatMap(
    (input) => (input as { tag?: string | string[] } | undefined)?.tag ?? [],
  );
  return [...new Set(named)];
}

function hotelsChosenIn({ query, body }: FastifyRequest): number[] {
  const chosen = [query, body].flatMap(
    (input) => (input as { propertyPids?: number[] } | undefined)?.propertyPids ?? [],
  );
  return [...new Set(chosen)];
}

/** A hotel that is left out without a word could pass for one with nothing to report. */
async function narrowByChoice(db: Database, hotels: HotelRights, chosen: number[]): Promise<HotelRights> {
  if (chosen.length === 0) return hotels;
  requireHotels(hotels, chosen);
  const found = await hotelIds(db).where(isAnyOf('id', chosen)).orderBy('id').execute();
  if (found.length < chosen.length) throw new Refusal(404, 'no_such_property');
  return found.map(({ id }) => id);
}

/**
 * What a call's handler gets. A read sees only the caller's hotels, and of those only the ones with the tags and
 * `propertyPids` that it asks for. A write gets the whole database, and is held to the caller's hotels by its audit entry.
 */
export async function viewOf(db: Database, call: Call, caller: Caller, request: FastifyRequest) {
  const isWhole = isWrite(call) || call.scope === 'self' || call.scope === 'shared';
  const seesUnlinked = call.scope === 'hotels-and-unlinked' && can(caller.role, 'links.edit');
  const policies = { ...policiesOf(caller), ...(seesUnlinked && UNLINKED_SITES) };
  const untagged = { caller, db: isWhole ? db : confine(db, caller.hotels, policies) };

  const [tags, chosen] = isNarrowedByTag(call) ? [tagsIn(request), hotelsChosenIn(request)] : [[], []];
  if (tags.length === 0 && chosen.length === 0) return { ...untagged, tags, untagged };
  const hotels = await narrowByTags(db, await narrowByChoice(db, caller.hotels, chosen), tags);
  return { caller: { ...caller, hotels }, db: confine(db, hotels), tags, untagged };
}
