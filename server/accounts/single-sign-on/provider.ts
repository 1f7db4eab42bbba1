import * as oidc from 'openid-client';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Settings } from '#server/platform/settings/settings.ts';

const TIMEOUT_SECONDS = 10;

type ProviderSettings = NonNullable<Settings['oidc']>;

/** What ties a provider's answer to the request that we made. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  issuer: string;
  subject: string;
  /** Null unless the provider vouches for it. */
  email: string | null;
}

export const newChecks = (): Checks => ({
  state: oidc.randomState(),
  nonce: oidc.randomNonce(),
  verifier: oidc.randomPKCECodeVerifier(),
});

/** The secret goes in the body where that is offered, as providers disagree on how the header is encoded. */
function authenticate(secret: string | null): oidc.ClientAuth {
  if (secret === null) return oidc.None();
  return (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (takesBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };
}

/** Read at each step, so that a provider that was down or has changed needs no restart of ours. */
function discover({ issuer, clientId, clientSecret }: ProviderSettings) {
  const url = new URL(issuer);
  return oidc.discovery(url, clientId, undefined, authenticate(clientSecret), {
    timeout: TIMEOUT_SECONDS,
    // The settings take http on loopback only.
    execute: url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
  });
}

export async function authorizationUrl(settings: ProviderSettings, callback: string, checks: Checks) {
  return oidc.buildAuthorizationUrl(await discover(settings), {
    redirect_uri: callback,
    scope: 'openid email',
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
}

/**
 * Microsoft Entra ID never sends `email_verified`. Its silence is trusted from the one tenant that the settings
 * name, but not through its shared issuers, where anyone can set up a tenant and claim any address.
 */
export function vouchedEmail(claims: Record<string, unknown>, isNamedIssuer: boolean): string | null {
  const verified = claims.email_verified ?? claims.xms_edov ?? isNamedIssuer;
  const isVouched = verified === true || verified === 'true';
  return isVouched && typeof claims.email === 'string' ? claims.email.trim().toLowerCase() : null;
}

/** Trades the provider's answer, which is the address that it sent the browser to, for who signed in. */
export async function identify(settings: ProviderSettings, answer: URL, checks: Checks): Promise<Identity> {
  if (answer.searchParams.get('state') !== checks.state) throw new Failure('sso_expired');
  if (answer.searchParams.get('error') === 'access_denied') throw new Failure('sso_denied');

  const provider = await discover(settings);
  const tokens = await oidc.authorizationCodeGrant(provider, answer, {
    expectedState: checks.state,
    expectedNonce: checks.nonce,
    pkceCodeVerifier: checks.verifier,
  });
  const claims = tokens.claims();
  if (!claims) throw new Error('The provider sent no ID token.');

  const mustAsk = claims.email === undefined && provider.serverMetadata().userinfo_endpoint;
  const profile = mustAsk ? await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub) : claims;
  const isNamedIssuer = new URL(claims.iss).href === new URL(settings.issuer).href;
  return { issuer: claims.iss, subject: claims.sub, email: vouchedEmail(profile, isNamedIssuer) };
}
