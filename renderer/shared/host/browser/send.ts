import type { z } from 'zod';
import type { ApiAnswer, ApiRequest, Outcome } from '#contract/bridge.ts';
import { SAME_ORIGIN_HEADER } from '#contract/calls/sign-in.ts';
import type { Problem, ProblemValues } from '#contract/problem.ts';
import { decodeBody, encodeBody, readAnswer, timeoutOf } from '#contract/transport.ts';
import english from '#resources/locales/en/host.json';

export function hostProblem(code: keyof typeof english.problems, values: ProblemValues = {}): Problem {
  const message = english.problems[code].replace(/{{(\w+)}}/g, (_, name: string) => String(values[name]));
  return { code, message, values };
}

export const failed = (code: keyof typeof english.problems) =>
  ({ ok: false, problem: hostProblem(code) }) as const;

/** Calls the page's own origin. The browser adds the HttpOnly cookie. */
export function fetchOwn(request: ApiRequest, signal: AbortSignal, base = '/v1'): Promise<Response> {
  const { headers, data } = encodeBody(request.body);
  return fetch(base + request.path, {
    method: request.method,
    headers: { ...headers, [SAME_ORIGIN_HEADER]: 'hotel-posture' },
    body: data,
    cache: 'no-store',
    redirect: 'error',
    signal,
  });
}

export const unreachable = () => hostProblem('server_unreachable', { address: location.origin });

export async function send(request: ApiRequest, base?: string): Promise<ApiAnswer> {
  const timeout = timeoutOf(request);
  const signal = AbortSignal.timeout(timeout);
  try {
    const response = await fetchOwn(request, signal, base);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { status: response.status, body: decodeBody(response.headers.get('content-type') ?? '', bytes) };
  } catch {
    const problem = signal.aborted
      ? hostProblem('server_timeout', { seconds: timeout / 1000 })
      : unreachable();
    return { status: null, problem };
  }
}

export async function post<Fields extends object>(
  call: { path: string; answer: z.ZodType<Fields> },
  body?: unknown,
  base?: string,
): Promise<Outcome<Fields>> {
  const answer = await send({ method: 'POST', path: call.path, body }, base);
  return readAnswer(answer, call.answer, (status) => hostProblem('server_answer_unexpected', { status }));
}
