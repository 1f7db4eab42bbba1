import { randomUUID } from 'node:crypto';
import { Rejection, startSimulator, type SimulatedRequest, type Simulator } from '../simulator.ts';
import { notAuthorized } from './parameters.ts';
import { totalCategories, totalRequests } from './reports.ts';
import { categories, customerNetworks, networkCounts, networks, organizations } from './resources.ts';
import type { DnsFilterWorld } from './world.ts';

export const LOGIN_PATH = '/oauth/token';
/** The one list that DNSFilter serves without a key. */
const OPEN_PATH = '/v1/categories/all';

const ROUTES: Record<string, (world: DnsFilterWorld, request: SimulatedRequest) => object> = {
  '/v1/organizations': organizations,
  '/v1/networks': networks,
  '/v1/networks/msp': customerNetworks,
  '/v1/networks/counts': networkCounts,
  [OPEN_PATH]: categories,
  '/v1/traffic_reports/total_requests': totalRequests,
  '/v1/traffic_reports/total_categories': totalCategories,
};

function checkLogin({ login }: DnsFilterWorld, request: SimulatedRequest) {
  const form = new URLSearchParams(request.body);
  const refuse = (status: number, error: string) =>
    new Rejection(status, { error, error_description: error });

  if (form.get('grant_type') !== 'http://auth0.com/oauth/grant-type/password-realm' || !form.get('realm')) {
    throw refuse(400, 'unsupported_grant_type');
  }
  if (!login || form.get('client_id') !== login.clientId) throw refuse(401, 'invalid_client');
  if (form.get('username') !== login.email || form.get('password') !== login.password) {
    throw refuse(403, 'invalid_grant');
  }
  if (login.needsSecondFactor) throw new Rejection(403, { error: 'mfa_required', mfa_token: randomUUID() });
}

/** A DNSFilter account on loopback, with its password login at `LOGIN_PATH`. */
export function startDnsFilterSimulator(world: DnsFilterWorld): Promise<Simulator> {
  const accessToken = randomUUID();

  return startSimulator((request) => {
    if (request.method === 'POST' && request.path === LOGIN_PATH) {
      checkLogin(world, request);
      return { body: { access_token: accessToken, token_type: 'Bearer', expires_in: 86_400 } };
    }

    const route = request.method === 'GET' ? ROUTES[request.path] : undefined;
    if (!route) throw new Rejection(404, { error: 'Not Found' });

    const accepted = [world.apiKey, `Bearer ${world.apiKey}`, `Bearer ${accessToken}`];
    if (request.path !== OPEN_PATH && !accepted.includes(request.headers.authorization ?? ''))
      throw notAuthorized();
    return { body: route(world, request) };
  });
}
