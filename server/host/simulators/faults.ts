import type { ServerResponse } from 'node:http';

export interface Reply {
  /** 200 unless given. */
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
}

export function send(response: ServerResponse, { status = 200, headers, body = '' }: Reply) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

const beginAnswer = (response: ServerResponse, then?: () => void) =>
  response.writeHead(200, { 'content-type': 'application/json' }).write('{"data":[', then);

const FAULTS = {
  throttle: (response) => send(response, { status: 429, headers: { 'retry-after': '0' }, body: {} }),
  'server-error': (response) => send(response, { status: 503, body: 'Service Unavailable' }),
  html: (response) =>
    send(response, { headers: { 'content-type': 'text/html' }, body: '<!doctype html><h1>Sign in</h1>' }),
  empty: (response) => send(response, {}),
  redirect: (response) => send(response, { status: 302, headers: { location: '/moved' } }),
  /** Drops the connection half-way through the body. */
  cut: (response) => beginAnswer(response, () => response.destroy()),
  /** Never answers. */
  hang: () => {},
  /** Begins to answer and never finishes. */
  stall: (response) => beginAnswer(response),
} satisfies Record<string, (response: ServerResponse) => unknown>;

/** A named fault, or the exact reply to send. */
export type Fault = keyof typeof FAULTS | Reply;

export function applyFault(fault: Fault, response: ServerResponse) {
  if (typeof fault === 'string') FAULTS[fault](response);
  else send(response, fault);
}
