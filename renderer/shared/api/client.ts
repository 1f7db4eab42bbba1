import type { ApiAnswer } from '#contract/bridge.ts';
import {
  type AnswerOf,
  type BodyOf,
  type Call,
  isWrite,
  type ParamsOf,
  type QueryOf,
} from '#contract/call.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { conform } from './conform.ts';
import { ApiError, problemIn } from './problem.ts';
import { sessionLock } from './session-lock.ts';

type Field<Name extends string, Value> = undefined extends Value
  ? Partial<Record<Name, Value>>
  : Record<Name, Value>;

type TagOf<C extends Call> = C extends { method: 'GET'; scope: 'hotels' | 'hotels-and-unlinked' }
  ? { tag?: string | string[] }
  : unknown;

export type SentQuery<C extends Call> = (undefined extends QueryOf<C> ? object : QueryOf<C, 'sent'>) &
  TagOf<C>;

type InputOf<C extends Call> = Field<'params', ParamsOf<C, 'sent'>> &
  Field<'body', BodyOf<C, 'sent'>> & { query?: SentQuery<C> };

/** The input can be left out when the call needs none. */
export type InputArguments<C extends Call, Rest extends unknown[] = []> =
  object extends InputOf<C> ? [input?: InputOf<C>, ...Rest] : [input: InputOf<C>, ...Rest];

type UrlValues = Record<string, string | number | boolean | undefined>;

export interface UntypedInput {
  params?: UrlValues;
  /** A list repeats its parameter. */
  query?: Record<string, UrlValues[string] | string[]>;
  body?: unknown;
}

/** A call's path below `/v1`, with its parameters filled in and its query. */
export function pathOf(call: Call, { params = {}, query = {} }: UntypedInput = {}): string {
  const path = call.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params[name] ?? ''));
  const search = new URLSearchParams();
  for (const [name, given] of Object.entries(query)) {
    for (const value of [given].flat()) {
      if (value !== undefined && value !== '') search.append(name, String(value));
    }
  }
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

const NOT_SAVED: ApiAnswer = { status: 401, body: { code: 'not_saved_while_locked' } };

/**
 * A locked page calls nothing, as the next session may be someone else's. Its reads wait, so that no failure takes the
 * place of a form. Its writes fail, and the user is told when they are back.
 */
async function ask(call: Call, path: string, body: unknown): Promise<ApiAnswer> {
  const attempt = () => bridge.request({ method: call.method, path, body });
  if (!sessionLock.isLocked()) {
    const answer = await attempt();
    if (answer.status !== 401 || !sessionLock.isWatched()) return answer;
    sessionLock.set('locked');
  }
  return isWrite(call) ? NOT_SAVED : sessionLock.reopened().then(attempt);
}

/** Answers are not checked against their schema: a plain v1 server may leave out what no screen reads. */
export async function request<C extends Call>(call: C, path: string, body?: unknown): Promise<AnswerOf<C>> {
  const answer = await ask(call, path, body);
  if (answer.status === null) throw new ApiError(null, answer.problem);

  const isFile = answer.body instanceof Uint8Array;
  const isJson = !isFile && typeof answer.body === 'object' && answer.body !== null;
  const isExpected = call.answer === 'file' ? isFile : isJson || answer.status === 204;
  if (answer.status >= 300 || !isExpected || saysFailure(answer.body)) {
    throw new ApiError(answer.status, problemIn(answer.status, answer.body));
  }
  return (call.answer === 'file' ? answer.body : conform(call.answer, answer.body)) as AnswerOf<C>;
}

const saysFailure = (body: unknown) =>
  typeof body === 'object' && body !== null && 'success' in body && body.success === false;

/** Makes a v1 call. Anything but success throws an `ApiError`. */
export function send<C extends Call>(call: C, ...[input]: InputArguments<C>): Promise<AnswerOf<C>> {
  const untyped = input as UntypedInput | undefined;
  return request(call, pathOf(call, untyped), untyped?.body);
}
