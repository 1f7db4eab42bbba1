import { createHash } from 'node:crypto';
import { z } from 'zod';
import { LockoutRisk } from '#server/engine/connector.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';
import { vendorAddress } from '#server/platform/vendor-http/address.ts';
import type { VendorHttp } from '#server/platform/vendor-http/client.ts';
import { failedWith, VendorFailure } from '#server/platform/vendor-http/vendor-failure.ts';
import type { Cloud, CloudSettings } from './settings.ts';

const tokenAnswer = z.object({ access_token: z.string().min(1), expires_in: z.coerce.number().catch(0) });

/** The OAuth error code in a refusal. */
export const oauthErrorOf = (failure: VendorFailure) =>
  z.object({ error: z.string() }).safeParse(failure.errorBody).data?.error;

/** Without its last slash the address answers with a redirect, which loses the body. */
function tokenUrl(authUrl: string) {
  const url = vendorAddress(authUrl);
  url.pathname = url.pathname.replace(/\/?$/, '/');
  return url;
}

/** Refusals that are about the client id or grant type, and so say nothing of the password. */
const SETTINGS_ERRORS = new Set(['invalid_client', 'unauthorized_client', 'unsupported_grant_type']);

/** Never retried: a few refused passwords lock the account for up to half an hour. */
async function requestToken(http: VendorHttp, settings: CloudSettings) {
  const url = tokenUrl(settings.authUrl);
  const body = {
    username: settings.apiKeyEmail,
    password: settings.apiKeyPassword,
    client_id: settings.authClientId,
    grant_type: settings.authGrantType,
  };
  try {
    return await http.json({ url, body, retry: false }, tokenAnswer);
  } catch (error) {
    if (!failedWith(error, 400, 401)) throw error;
    if (SETTINGS_ERRORS.has(oauthErrorOf(error) ?? ''))
      throw new VendorFailure('fortinet_client_refused', url);
    throw new LockoutRisk('fortinet_password_refused', { host: url.host });
  }
}

/** Cached: an API user has one live token, so a Test that signed in again would break a running sync. */
let held: { owner: string; token: string; endsAt: number } | undefined;

function ownerOf({ authUrl, authClientId, authGrantType, apiKeyEmail, apiKeyPassword }: CloudSettings) {
  const parts = [authUrl, authClientId, authGrantType, apiKeyEmail, apiKeyPassword];
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** Runs `call` with the cached token if it still works, else with a new one. */
export async function withToken<Result>(
  { http, settings, now }: Cloud,
  call: (token: string) => Promise<Result>,
): Promise<Result> {
  const owner = ownerOf(settings);
  if (held?.owner === owner && now.getTime() < held.endsAt) {
    try {
      return await call(held.token);
    } catch (error) {
      if (!failedWith(error, 401)) throw error;
      held = undefined;
    }
  }
  const { access_token: token, expires_in: seconds } = await requestToken(http, settings);
  held = { owner, token, endsAt: now.getTime() + seconds * 1000 - MINUTE_MS };
  return call(token);
}
