import { z } from 'zod';
import { LockoutRisk } from '#server/engine/connector.ts';
import { vendorAddress } from '#server/platform/vendor-http/address.ts';
import type { VendorHttp } from '#server/platform/vendor-http/client.ts';
import { failedWith } from '#server/platform/vendor-http/vendor-failure.ts';
import { orDefault, type DnsFilterSettings } from './settings.ts';

const AUDIENCE = 'https://dnsfilter.auth0.com/mfa/';

const token = z.object({ access_token: z.string().min(1) });
const refusal = z.object({ error: z.string().optional(), mfa_token: z.unknown().optional() }).catch({});

/** The value of the `Authorization` header: the API key if there is one, else a token from the password login. */
export async function authorizationOf(settings: DnsFilterSettings, http: VendorHttp): Promise<string> {
  if (settings.apiKey !== '') return settings.apiKey;

  const url = vendorAddress(settings.authUrl);
  const body = new URLSearchParams({
    client_id: settings.authClientId,
    realm: orDefault(settings, 'authConnection'),
    grant_type: orDefault(settings, 'authGrantType'),
    scope: orDefault(settings, 'authScore'),
    audience: AUDIENCE,
    username: settings.apiKeyEmail,
    password: settings.apiKeyPassword,
  });
  try {
    // Never retried: repeated logins can lock the account.
    const { access_token } = await http.json({ url, body, retry: false }, token);
    return `Bearer ${access_token}`;
  } catch (error) {
    if (!failedWith(error, 400, 401, 403)) throw error;
    throw loginFailure(url, refusal.parse(error.errorBody));
  }
}

function loginFailure({ host }: URL, { error, mfa_token }: z.output<typeof refusal>) {
  if (mfa_token !== undefined || error === 'mfa_required') return new LockoutRisk('dnsfilter_second_factor');
  if (error === 'invalid_grant') return new LockoutRisk('dnsfilter_password_refused', { host });
  return new LockoutRisk('dnsfilter_login_refused', { host });
}
