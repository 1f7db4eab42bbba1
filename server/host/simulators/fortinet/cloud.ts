import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Rejection, startSimulator, type Reply, type SimulatedRequest } from '../simulator.ts';

export interface SimulatedFirewall {
  serial: string;
  name: string;
  /** Online unless this is false. */
  isOnline?: boolean;
}

/** Change it at any time: the next answer shows it. */
export interface FortiCloudWorld {
  apiUser: string;
  password: string;
  /** When false the user still gets a token, which every call then refuses. */
  isAdmin?: boolean;
  firewalls: SimulatedFirewall[];
  /** Malformed devices, sent unchanged after the firewalls. */
  oddDevices?: object[];
}

const TOKEN_PATH = '/api/v1/oauth/token/';
const API_PATH = '/forticloudapi';
const TOKEN_SECONDS = 3660;
/** The real limits are not published. These are small, so that a client which relies on either is caught. */
const LARGEST_PAGE = 20;
const WRONG_PASSWORDS_BEFORE_LOCK = 3;

const signIn = z.object({
  username: z.string(),
  password: z.string(),
  client_id: z.string(),
  grant_type: z.string(),
});
const paging = z.strictObject({
  limit: z.coerce.number().int().min(1).default(LARGEST_PAGE),
  offset: z.coerce.number().int().min(0).default(0),
  sort: z.string().optional(),
});

const refusal = (status: number, error: string) => new Rejection(status, { error });

function credentialsOf({ method, headers, body }: SimulatedRequest) {
  if (method !== 'POST' || !headers['content-type']?.startsWith('application/json')) {
    throw refusal(400, 'invalid_request');
  }
  const { data } = signIn.safeParse(JSON.parse(body));
  if (!data) throw refusal(400, 'invalid_request');
  if (data.client_id !== 'fortigatecloud') throw refusal(401, 'invalid_client');
  if (data.grant_type !== 'password') throw refusal(400, 'unsupported_grant_type');
  return data;
}

const deviceOf = ({ serial, name, isOnline = true }: SimulatedFirewall) => ({
  sn: serial,
  name,
  model: 'FortiGate-60F',
  firmwareVersion: '7.4.4',
  ip: '192.0.2.1',
  tunnelAlive: isOnline,
  management: true,
  initialized: true,
  trial: false,
  timeZone: 0,
  latitude: null,
  longitude: null,
});

/** FortiCloud's sign-in and FortiGate Cloud's device list. `settings` are what the connector needs to reach it. */
export async function startFortiCloud(world: FortiCloudWorld, now = () => new Date()) {
  /** A user holds one live token: a new sign-in ends the one before, and so does a new password. */
  let session: { token: string; password: string; endsAt: number } | undefined;
  let wrongPasswords = 0;

  function issueToken(request: SimulatedRequest): Reply {
    const { username, password } = credentialsOf(request);
    const isLocked = wrongPasswords >= WRONG_PASSWORDS_BEFORE_LOCK;
    if (isLocked || username !== world.apiUser || password !== world.password) {
      wrongPasswords += 1;
      throw refusal(400, 'invalid_grant');
    }
    wrongPasswords = 0;
    session = { token: randomUUID(), password, endsAt: now().getTime() + TOKEN_SECONDS * 1000 };
    return {
      body: {
        access_token: session.token,
        refresh_token: randomUUID(),
        expires_in: TOKEN_SECONDS,
        token_type: 'Bearer',
        scope: 'read write',
        message: 'successfully authenticated',
        status: 'success',
      },
    };
  }

  function listDevices({ headers, query }: SimulatedRequest): Reply {
    const live =
      session?.password === world.password && now().getTime() < session.endsAt ? session : undefined;
    if (!live || headers.authorization !== `Bearer ${live.token}`) throw refusal(401, 'invalid_token');
    if (world.isAdmin === false) throw refusal(401, 'invalid_client');

    const { data: page } = paging.safeParse(Object.fromEntries(query));
    if (!page) throw refusal(400, 'invalid_request');
    const devices = [...world.firewalls.map(deviceOf), ...(world.oddDevices ?? [])];
    const shown = devices.slice(page.offset, page.offset + Math.min(page.limit, LARGEST_PAGE));
    return { body: shown.map((device) => ({ ...device, total: devices.length })) };
  }

  const simulator = await startSimulator((request) => {
    const { method, path } = request;
    if (path === TOKEN_PATH) return issueToken(request);
    if (`${path}/` === TOKEN_PATH) return { status: 301, headers: { location: TOKEN_PATH } };
    if (method === 'GET' && path === `${API_PATH}/v1/devices`) return listDevices(request);
    if (path.startsWith(API_PATH)) throw refusal(404, 'not_found');
    // Outside the API's path the real host serves its web app, with status 200.
    return {
      headers: { 'content-type': 'text/html' },
      body: '<!doctype html><title>FortiGate Cloud</title>',
    };
  });

  const settings = {
    authUrl: simulator.url + TOKEN_PATH,
    apiUrl: simulator.url + API_PATH,
    apiKeyEmail: world.apiUser,
    apiKeyPassword: world.password,
  };
  return { ...simulator, settings };
}
