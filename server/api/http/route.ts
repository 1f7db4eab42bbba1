import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { AnswerOf, BodyOf, Call, ParamsOf, QueryOf } from '#contract/call.ts';
import type { AuditKind } from '#contract/calls/audit.ts';
import type { Caller } from '#server/api/access/caller.ts';

export interface FileAnswer {
  bytes: Uint8Array;
  mediaType: string;
  /** Makes it a download of that name. */
  fileName?: string;
}

/** A request that has passed its call's access rule and schemas. */
export interface Incoming<C extends Call> {
  params: ParamsOf<C>;
  query: QueryOf<C>;
  /** A file comes as a stream, which the handler reads up to its own limit. */
  body: C['body'] extends 'file' ? Readable : BodyOf<C>;
  caller: C['access'] extends 'public' ? null : Caller;
  request: FastifyRequest;
  reply: FastifyReply;
}

/**
 * `success` is true unless the handler says otherwise. A buffer comes from `serializerOf`. A handler that has sent
 * `reply` itself returns it.
 */
type Outgoing<C extends Call> =
  | (C['answer'] extends 'file' ? FileAnswer : AnswerOf<C> | (AnswerOf<C> & { success: false }) | Buffer)
  | (AnswerOf<C> extends Record<string, never> ? void : never)
  | FastifyReply;

/**
 * How a call appears in the audit log. Its values come only from what the rule picks, and a rule picks them
 * from what the API answers, where secrets are already masked.
 */
export interface AuditRule<C extends Call> {
  action: string;
  /** By default a change. */
  kind?: AuditKind;
  /** What the call changes. It is read before and after, and is absent where it gives a 404 or nothing. */
  state?(incoming: Incoming<C>): Promise<object | undefined>;
  /** What the call made or did, where there is no state to compare. */
  result?(answer: AnswerOf<C>, incoming: Incoming<C>): object | Promise<object>;
  /** By default the `name`, `title` or `email` among those values. */
  subject?: string;
}

export interface Route {
  call: Call;
  audit?: AuditRule<Call>;
  handle(incoming: Record<keyof Incoming<Call>, unknown>): unknown;
}

/** A call that changes or exports anything needs an `audit` rule. */
export function route<C extends Call>(
  call: C,
  handle: (incoming: Incoming<C>) => Outgoing<C> | Promise<Outgoing<C>>,
  audit?: AuditRule<NoInfer<C>>,
): Route {
  return { call, handle, audit: audit as AuditRule<Call> | undefined };
}
