import { once } from 'node:events';
import { hostname } from 'node:os';
import axios from 'axios';
import { app, net } from 'electron';
import type { z } from 'zod';
import type { ApiAnswer, ApiRequest, Outcome } from '#contract/bridge.ts';
import type { Method } from '#contract/call.ts';
import { COMPUTER_HEADER } from '#contract/calls/devices.ts';
import { readDownload, type Watching } from '#contract/download.ts';
import { APP_VERSION_HEADER, decodeBody, encodeBody, readAnswer, timeoutOf } from '#contract/transport.ts';
import { describeProblem, reasonOf } from '../problems.ts';
import { describeNetworkError } from './network-problem.ts';

export interface Target {
  /** Without the `/v1`. */
  address: string;
  token?: string;
}

const http = axios.create({
  // Chromium's network stack, unlike Node's, uses the system's proxy and certificates.
  adapter: 'fetch',
  env: { fetch: (input, init) => net.fetch(input instanceof URL ? input.href : input, init) },
  fetchOptions: { cache: 'no-store' },
  // A redirect would carry the token to wherever it points.
  maxRedirects: 0,
  responseType: 'arraybuffer',
  validateStatus: null,
});

/** Only a server that the user has signed in to learns the computer's name. */
const ownHeaders = (token?: string) => ({
  'user-agent': app.userAgentFallback,
  [APP_VERSION_HEADER]: app.getVersion(),
  ...(token && { 'x-api-key': token, [COMPUTER_HEADER]: encodeURIComponent(hostname()) }),
});

/** The timeout must hold even if the network stack misses the abort, since one hung call stops the alerts' polling. */
async function rejectionOn(signal: AbortSignal): Promise<never> {
  await once(signal, 'abort');
  throw signal.reason;
}

export async function send({ address, token }: Target, request: ApiRequest): Promise<ApiAnswer> {
  const { headers, data } = encodeBody(request.body);
  const timeout = timeoutOf(request);
  const signal = AbortSignal.timeout(timeout);
  try {
    const answered = http.request<ArrayBuffer>({
      method: request.method,
      url: `${address}/v1${request.path}`,
      // `false` leaves a header out.
      headers: {
        'content-type': headers['content-type'] ?? false,
        ...ownHeaders(token),
      },
      data,
      signal,
    });
    const response = await Promise.race([answered, rejectionOn(signal)]);
    const contentType = String(response.headers['content-type']);
    return { status: response.status, body: decodeBody(contentType, new Uint8Array(response.data)) };
  } catch (error) {
    const problem = signal.aborted
      ? describeProblem('server_timeout', { seconds: timeout / 1000 })
      : describeNetworkError(reasonOf(error), address);
    return { status: null, problem };
  }
}

export function download({ address, token }: Target, request: ApiRequest, watching: Watching) {
  const { headers, data } = encodeBody(request.body);
  return readDownload({
    ...watching,
    fetch: (signal) =>
      net.fetch(`${address}/v1${request.path}`, {
        method: request.method,
        headers: { ...headers, ...ownHeaders(token) },
        body: data,
        cache: 'no-store',
        redirect: 'error',
        signal,
      }),
    describe: describeProblem,
    describeUnreachable: (error) => describeNetworkError(reasonOf(error), address),
  });
}

export interface OwnCall<Fields> {
  method: Method;
  path: string;
  answer: z.ZodType<Fields>;
}

/** A call whose answer the main process reads itself. */
export async function call<Fields extends object>(
  target: Target,
  { method, path, answer }: OwnCall<Fields>,
  body?: unknown,
): Promise<Outcome<Fields>> {
  const answered = await send(target, { method, path, body });
  return readAnswer(answered, answer, (status) => describeProblem('server_answer_unexpected', { status }));
}
