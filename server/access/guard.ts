import type { FastifyRequest } from 'fastify';
import type { Call } from '#contract/call.ts';
import { SAME_ORIGIN_HEADER } from '#contract/calls/sign-in.ts';
import { pid } from '#contract/fields.ts';
import type { Database } from '#server/database/database.ts';
import { prepared } from '#server/database/prepared.ts';
import { Refusal } from '#server/problems/failure.ts';
import type { Needs } from '#server/services.ts';
import { findCaller } from '#server/tokens/tokens.ts';
import { requireHotel, type Caller } from './caller.ts';
import { readSessionCookie } from './session-cookie.ts';

function tokenOf(request: FastifyRequest, call: Call): string | undefined {
  const header = request.headers['x-api-key'];
  if (typeof header === 'string' && header !== '') return header;

  const cookie = readSessionCookie(request);
  if (cookie && call.method !== 'GET' && !request.headers[SAME_ORIGIN_HEADER]) {
    throw new Refusal(403, 'cross_site');
  }
  return cookie;
}

const hotelOfCode = prepared<{ id: number }>('select id from properties where lower(code) = lower($1)');
const hotelOfId = prepared<{ id: number }>('select id from properties where id = $1');

async function findHotelId(db: Database, params: { pid?: string; code?: string }) {
  if (params.code !== undefined) return (await hotelOfCode(db, params.code))?.id;
  const { data: id } = pid.safeParse(params.pid);
  return id && (await hotelOfId(db, id))?.id;
}

/** Someone with limited rights gets the same refusal whether or not the hotel exists. */
async function requireHotelInPath(db: Database, caller: Caller, params: { pid?: string; code?: string }) {
  const hotelId = await findHotelId(db, params);
  if (hotelId) requireHotel(caller, hotelId);
  else
    throw caller.hotels === 'all' ? new Refusal(404, 'no_such_property') : new Refusal(403, 'not_your_hotel');
}

/** Applies a call's access rule, and gives the caller: null only for a public call. */
export async function admit(
  services: Needs<'db' | 'clock'>,
  call: Call,
  request: FastifyRequest,
): Promise<Caller | null> {
  if (call.access === 'public') return null;

  const token = tokenOf(request, call);
  const caller = token ? await findCaller(services, token) : null;
  if (!caller) throw new Refusal(401, 'not_signed_in');

  if (call.access === 'admin' && !caller.isAdmin) throw new Refusal(403, 'admins_only');
  if (caller.token.readOnly && call.method !== 'GET' && !call.changesNothing) {
    throw new Refusal(403, 'read_only_token');
  }
  if (call.access === 'hotel') await requireHotelInPath(services.db, caller, request.params as object);
  return caller;
}
