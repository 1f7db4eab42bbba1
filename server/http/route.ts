import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { AnswerOf, BodyOf, Call, ParamsOf, QueryOf } from '#contract/call.ts';
import type { Caller } from '#server/access/caller.ts';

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

/** `success` is true unless the handler says otherwise. A handler that has sent `reply` itself returns it. */
type Outgoing<C extends Call> =
  | (C['answer'] extends 'file' ? FileAnswer : AnswerOf<C> | (AnswerOf<C> & { success: false }))
  | FastifyReply;

export interface Route {
  call: Call;
  handle(incoming: Record<keyof Incoming<Call>, unknown>): unknown;
}

export function route<C extends Call>(
  call: C,
  handle: (incoming: Incoming<C>) => Outgoing<C> | Promise<Outgoing<C>>,
): Route {
  return { call, handle };
}
