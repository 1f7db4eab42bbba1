import * as oidc from 'openid-client';
import { MIB } from '#contract/sizes.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import type { Settings } from '#server/platform/settings/settings.ts';
import { readText } from '#server/platform/vendor-http/answer.ts';
import type { Fetch } from '#server/platform/vendor-http/policy.ts';
import { emailOf, emailProblem, needsUserInfo, type Claims } from './email-proof.ts';

const TIMEOUT_SECONDS = 10;
const LARGEST_ANSWER_BYTES = MIB;

type ProviderSettings = NonNullable<Settings['oidc']>;

/** What ties a provider's answer to the request that we made. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
  /** How long ago, in seconds, the provider may last have asked who the person is. */
  maxAge?: number;
}

export interface Identity {
  issuer: string;
  subject: string;
  /** What the provider gives as the address, proven or not. */
  email: string | null;
  /** Why that address may not link an account. */
  objection: Error | null;
}

/** Under an idle timeout, the provider's own session must not let in whoever finds the computer unattended. */
export const newChecks = (idleMinutes: number | null): Checks => ({
  state: oidc.randomState(),
  nonce: oidc.randomNonce(),
  verifier: oidc.randomPKCECodeVerifier(),
  ...(idleMinutes && { maxAge: idleMinutes * 60 }),
});

/** By default the secret goes in the body where that is offered, as providers disagree on how the header is encoded. */
function authenticate({ clientSecret, authMethod }: ProviderSettings): oidc.ClientAuth {
  if (clientSecret === null || authMethod === 'none') return oidc.None();
  return (server, ...request) => {
    const isInBody = authMethod
      ? authMethod === 'client_secret_post'
      : server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (isInBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...request);
  };
}

/** The library sets the time limit and refuses redirects, but would read an answer of any size. */
const withSizeLimit =
  (fetch: Fetch): oidc.CustomFetch =>
  async (url, init) => {
    const response = await fetch(url, init as RequestInit);
    const text = await readText(new URL(url), response, LARGEST_ANSWER_BYTES);
    return new Response(text || null, { status: response.status, headers: [...response.headers] });
  };

/** Read at each step, so that a provider that was down or has changed needs no restart of ours. */
function discover(settings: ProviderSettings, fetch: Fetch) {
  const url = new URL(settings.issuer);
  return oidc.discovery(url, settings.clientId, undefined, authenticate(settings), {
    timeout: TIMEOUT_SECONDS,
    [oidc.customFetch]: withSizeLimit(fetch),
    // The settings take http on loopback only.
    execute: url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
  });
}

export async function authorizationUrl(
  settings: ProviderSettings,
  fetch: Fetch,
  callback: string,
  checks: Checks,
) {
  return oidc.buildAuthorizationUrl(await discover(settings, fetch), {
    redirect_uri: callback,
    scope: 'openid email',
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
    ...(checks.maxAge && { max_age: String(checks.maxAge) }),
  });
}

/** Trades the provider's answer, which is the address that it sent the browser to, for who signed in. */
export async function identify(
  settings: ProviderSettings,
  fetch: Fetch,
  answer: URL,
  checks: Checks,
): Promise<Identity> {
  if (answer.searchParams.get('state') !== checks.state) throw new Failure('sso_expired');
  if (answer.searchParams.get('error') === 'access_denied') throw new Failure('sso_denied');

  const provider = await discover(settings, fetch);
  const tokens = await oidc.authorizationCodeGrant(provider, answer, {
    expectedState: checks.state,
    expectedNonce: checks.nonce,
    pkceCodeVerifier: checks.verifier,
  });
  const claims = tokens.claims();
  if (!claims) throw new Error('The provider sent no ID token.');
  // Not left to the library, which would shut everyone out of a provider that never gives the time.
  const age = claims.iat - (claims.auth_time ?? claims.iat);
  if (checks.maxAge && age > checks.maxAge) throw new Failure('sso_not_recent');

  const { iss: issuer, sub: subject } = claims;
  const isNamedIssuer = new URL(issuer).href === new URL(settings.issuer).href;
  const trust = { isNamedIssuer, trustsEmails: settings.trustsEmails };
  let profile: Claims = claims;
  if (needsUserInfo(claims, trust) && provider.serverMetadata().userinfo_endpoint) {
    try {
      profile = { ...claims, ...(await oidc.fetchUserInfo(provider, tokens.access_token, subject)) };
    } catch (cause) {
      // Not thrown, since someone who is already linked needs no address.
      const objection = new Error('The userinfo endpoint failed', { cause });
      return { issuer, subject, email: emailOf(claims), objection };
    }
  }
  const problem = emailProblem(profile, trust);
  return { issuer, subject, email: emailOf(profile), objection: problem ? new Failure(problem) : null };
}
