import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { type PlainCall, type PlainCalls, signedInCalls } from './calls.ts';
import { EMAIL, freshRecords } from './records.ts';

export { EMAIL };
export const TOKEN = 'a-token-that-only-the-main-process-may-hold';
export const CODE = '246810';
export const PROVIDER_URL = 'https://login.example.com/authorize';

const SIGN_IN_CALLS: PlainCalls = {
  'POST /sign/code': { body: ['email'], answer: ({ body }) => ({ sent: body.email === EMAIL }) },
  'POST /sign/verify': { body: ['email', 'code'], answer: () => ({ token: TOKEN }) },
  'POST /sign/sso': { answer: () => ({ url: PROVIDER_URL }) },
};

function refuseExtras(kind: string, sent: object = {}, allowed: string[] = []) {
  const extras = Object.keys(sent).filter((name) => !allowed.includes(name));
  if (extras.length > 0) throw new Error(`unknown ${kind}: ${extras.join(', ')}`);
}

/**
 * A server with the v1 protocol's calls and fields, and nothing more. Whatever else it is sent goes into
 * `faults`, but for `GET /meta`, by which the app tells such a server from ours.
 */
export async function startPlainServer() {
  const records = freshRecords();
  const calls = { ...SIGN_IN_CALLS, ...signedInCalls(records) };
  const requests: { url: string; token?: string; body: unknown }[] = [];
  const faults: string[] = [];
  const unusedCalls = new Set(Object.keys(calls));

  function answer(method: string, { url, token, body }): [number, object?] {
    const { pathname, searchParams } = new URL(url, server.url);
    if (!pathname.startsWith('/v1/')) throw new Error('not below /v1');
    const exact = `${method} ${pathname.slice('/v1'.length)}`;
    if (exact === 'GET /meta') return [404];

    const name = exact in calls ? exact : exact.replace(/[^/]+$/, ':id');
    const call: PlainCall | undefined = calls[name];
    if (!call) throw new Error('unknown call');
    const query = Object.fromEntries(searchParams);
    refuseExtras('query parameters', query, call.query);
    refuseExtras('body fields', body, call.body);

    if (!(name in SIGN_IN_CALLS) && token !== server.token) return [401];
    if (name === 'POST /sign/verify' && body.code !== CODE) return [401];
    unusedCalls.delete(name);
    return [200, call.answer({ id: pathname.split('/').at(-1), query, body })];
  }

  function answerOrFault(method: string, request): [number, object?] {
    try {
      return answer(method, request);
    } catch (error) {
      faults.push(`${method} ${request.url}: ${error.message}`);
      return [404];
    }
  }

  async function handle(request, response) {
    const body = await json(request).catch(() => undefined);
    const { 'x-api-key': token, 'x-app-version': appVersion } = request.headers;
    requests.push({ url: request.url, token, appVersion, body });
    const location = server.redirects[request.url];
    if (location) return response.writeHead(307, { location }).end();
    const byHand = server.answeredByHand[request.url];
    if (byHand) return byHand(response);

    const [status, fields] = answerOrFault(request.method, requests.at(-1));
    const isFile = Buffer.isBuffer(fields);
    response.writeHead(status, { 'content-type': isFile ? 'application/pdf' : 'application/json' });
    return response.end(isFile ? fields : JSON.stringify({ success: status === 200, ...fields }));
  }

  const http = createServer((request, response) => void handle(request, response)).listen(0, '127.0.0.1');
  await once(http, 'listening');
  const server = {
    url: `http://127.0.0.1:${http.address().port}`,
    /** Change it to revoke the one that was given out. */
    token: TOKEN,
    /** Paths that answer with a redirect, and where to. */
    redirects: {} as Record<string, string>,
    /** Paths that a test answers itself, as slowly or as badly as it likes. */
    answeredByHand: {} as Record<string, (response: ServerResponse) => void>,
    records,
    requests,
    faults,
    unusedCalls,
    stop() {
      http.closeAllConnections();
      http.close();
    },
  };
  return server;
}
