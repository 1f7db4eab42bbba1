import type { FastifyRequest } from 'fastify';
import type { Call } from '#contract/call.ts';
import { SAME_ORIGIN_HEADER } from '#contract/calls/sign-in.ts';
import { pid } from '#contract/fields.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { requireHotel, type Authenticate, type Caller } from './caller.ts';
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

function hotelInPath(request: FastifyRequest): number | string | undefined {
  const params = request.params as { pid?: string; code?: string };
  return params.code ?? pid.safeParse(params.pid).data;
}

/** Someone with limited rights gets the same refusal whether or not the hotel exists. */
function requireFoundHotel(caller: Caller, hotelId: number | null) {
  if (hotelId) requireHotel(caller, hotelId);
  else
    throw caller.hotels === 'all' ? new Refusal(404, 'no_such_property') : new Refusal(403, 'not_your_hotel');
}

/** Applies a call's access rule, and gives the caller: null only for a public call. */
export async function authorize(
  authenticate: Authenticate,
  call: Call,
  request: FastifyRequest,
): Promise<Caller | null> {
  if (call.access === 'public') return null;

  const token = tokenOf(request, call);
  const hotel = call.access === 'hotel' ? hotelInPath(request) : undefined;
  const found = token && (await authenticate(token, hotel));
  if (!found) throw new Refusal(401, 'not_signed_in');
  const { caller, hotelId } = found;

  if (call.access === 'admin' && !caller.isAdmin) throw new Refusal(403, 'admins_only');
  if (caller.token.readOnly && call.method !== 'GET' && !call.changesNothing) {
    throw new Refusal(403, 'read_only_token');
  }
  if (call.access === 'hotel') requireFoundHotel(caller, hotelId);
  return caller;
}
