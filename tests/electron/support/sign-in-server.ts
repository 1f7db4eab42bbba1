import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const TOKEN = 'a-token-that-only-the-main-process-may-hold';
export const CODE = '246810';
export const EMAIL = 'ada@example.com';
export const PROVIDER_URL = 'https://login.example.com/authorize';

const USER = {
  id: 1,
  pid: 1,
  uid: 'ada',
  firstname: 'Ada',
  lastname: 'Example',
  email: EMAIL,
  rights: 'normal',
  property_rights: 'all',
  is_admin: false,
  is_active: true,
};

/** As much of a plain v1 server as signing in needs. It keeps what it was sent, for tests of what the app sends. */
export async function startSignInServer() {
  const requests: { url: string; token?: string; body: unknown }[] = [];

  function answer({ url, token, body }): [number, object, object?] {
    if (url === '/v1/sign/code') return [200, { sent: body.email === EMAIL }];
    if (url === '/v1/sign/verify') return body.code === CODE ? [200, { token: TOKEN }] : [401, {}];
    if (url === '/v1/sign/sso') return [200, { url: PROVIDER_URL }];
    if (!url.startsWith('/v1/')) return [404, {}];
    if (token !== server.token) return [401, {}];
    if (url === '/v1/moved') return [307, {}, { location: '/elsewhere' }];
    return url === '/v1/users/me' ? [200, { user: USER }] : [404, {}];
  }

  async function handle(request, response) {
    const body = await json(request).catch(() => undefined);
    requests.push({ url: request.url, token: request.headers['x-api-key'], body });
    const [status, fields, headers] = answer(requests.at(-1));
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify({ success: status === 200, ...fields }));
  }

  const http = createServer((request, response) => void handle(request, response)).listen(0, '127.0.0.1');
  await once(http, 'listening');
  const server = {
    url: `http://127.0.0.1:${http.address().port}`,
    /** Change it to revoke the one that was given out. */
    token: TOKEN,
    requests,
    stop() {
      http.closeAllConnections();
      http.close();
    },
  };
  return server;
}
