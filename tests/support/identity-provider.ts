import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { Provider } from 'oidc-provider';
import { OUTSIDE_HOST, OUTSIDE_TLS } from './proxy.ts';

const CLIENT = { client_id: 'hotel-posture', client_secret: 'a secret+of/the=tests' };
const LIFE_SECONDS = 600;
const MAIL_SCOPE = 'https://outlook.office365.com/.default';
const LASTING_KINDS = [
  'AccessToken',
  'ClientCredentials',
  'Grant',
  'IdToken',
  'Interaction',
  'RefreshToken',
  'Session',
];

export interface Person {
  sub: string;
  email?: string;
  email_verified?: boolean;
  /** Claims that the ID token alone carries. The others are given by the userinfo endpoint alone. */
  inToken?: object;
}

/** A real OpenID provider on loopback. In place of a login form, it lets in whoever `next` names, or nobody. */
export async function startIdentityProvider({ isOutside = false } = {}) {
  const http = (isOutside ? createSecureServer(OUTSIDE_TLS) : createServer()).listen(0, '127.0.0.1');
  await once(http, 'listening');
  const issuer = `${isOutside ? `https://${OUTSIDE_HOST}` : 'http://127.0.0.1'}:${http.address().port}`;
  let provider: Provider;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

  async function logIn(request, response) {
    if (!control.next) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const accountId = control.next.sub;
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const control = {
    next: null as Person | null,
    isUserInfoDown: false,
    /** How the client proved itself in each request for a token. */
    authMethods: [] as string[],
    env: {
      POSTURE_OIDC_ISSUER: issuer,
      POSTURE_OIDC_CLIENT_ID: CLIENT.client_id,
      POSTURE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    },

    mailEnv: {
      POSTURE_SMTP_OAUTH_TOKEN_URL: `${issuer}/token`,
      POSTURE_SMTP_OAUTH_CLIENT_ID: CLIENT.client_id,
      POSTURE_SMTP_OAUTH_CLIENT_SECRET: CLIENT.client_secret,
    },

    /** The record of an access token that allows sending mail. */
    async findMailToken(this: void, token: string) {
      const found =
        (await provider.ClientCredentials.find(token)) ?? (await provider.AccessToken.find(token));
      return found?.scope === MAIL_SCOPE ? found : undefined;
    },

    /** As if a mailbox's owner had consented. It works once, and is then replaced. */
    async issueRefreshToken() {
      const owner = { accountId: 'mailbox', clientId: CLIENT.client_id };
      const grant = new provider.Grant(owner);
      grant.addOIDCScope(MAIL_SCOPE);
      return new provider.RefreshToken({ ...owner, grantId: await grant.save(), scope: MAIL_SCOPE }).save();
    },

    /** Registers the server, whose address is known only once it runs with `env`. */
    register(serverUrl: string) {
      http.removeAllListeners('request');
      provider = new Provider(issuer, {
        clients: [
          {
            ...CLIENT,
            redirect_uris: [`${serverUrl}/sso/callback`],
            grant_types: ['authorization_code', 'client_credentials', 'refresh_token'],
          },
        ],
        scopes: ['openid', 'offline_access', MAIL_SCOPE],
        rotateRefreshToken: true,
        claims: { email: ['email', 'email_verified', 'xms_edov', 'tid', 'idp'] },
        conformIdTokenClaims: false,
        findAccount: (_, accountId) => ({
          accountId,
          claims: (use) => (use === 'userinfo' ? control.next : { ...control.next?.inToken, sub: accountId }),
        }),
        jwks: { keys: [privateKey.export({ format: 'jwk' })] },
        cookies: { keys: ['a cookie key of the tests'] },
        features: { devInteractions: { enabled: false }, clientCredentials: { enabled: true } },
        pkce: { required: () => true },
        ttl: Object.fromEntries(LASTING_KINDS.map((kind) => [kind, LIFE_SECONDS])),
      });
      provider.on('grant.success', ({ headers }) =>
        control.authMethods.push(headers.authorization ? 'client_secret_basic' : 'client_secret_post'),
      );
      const answer = provider.callback();
      http.on('request', (request, response) => {
        if (request.url.startsWith('/interaction/')) void logIn(request, response);
        else if (request.url === '/me' && control.isUserInfoDown) response.writeHead(503).end();
        else void answer(request, response);
      });
    },

    stop() {
      http.closeAllConnections();
      http.close();
    },
  };
  return control;
}

/** Goes where a browser would, with a jar of cookies, until it gets a page or `stopAt` matches the next address. */
export async function browse(start: string, { jar = new Map<string, string>(), stopAt = /$^/ } = {}) {
  let url = new URL(start);
  while (!stopAt.test(url.pathname)) {
    const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url, { redirect: 'manual', headers: { cookie } });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      jar.set(name, value);
    }
    const [location, html] = [response.headers.get('location'), await response.text()];
    if (!location) return { url, jar, html, link: /href="([^"]+)"/.exec(html)?.[1].replaceAll('&#38;', '&') };
    url = new URL(location, url);
  }
  return { url, jar };
}
