import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { AnswerOf, BodyOf, Call, ParamsOf, QueryOf } from '#contract/call.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { Database } from '#server/platform/database/database.ts';

export interface FileAnswer {
  bytes: Uint8Array;
  mediaType: string;
  /** Makes it a download of that name. */
  fileName?: string;
}

/** A file that is too large to hold in memory. If its stream fails, the connection is cut. */
export type StreamedFile = Omit<FileAnswer, 'bytes'> & { stream: Readable };

/** A request that has passed its call's permission, scope and schemas. */
export interface Incoming<C extends Call> {
  params: ParamsOf<C>;
  query: QueryOf<C>;
  /** A file comes as a stream, which the handler reads up to its own limit. */
  body: C['body'] extends 'file' ? Readable : BodyOf<C>;
  caller: C['permission'] extends 'public' ? null : Caller;
  /** For a read, it holds only the caller's hotels. */
  db: Database;
  /** Those that narrow a read of several hotels. `db` and `caller.hotels` are already narrowed. */
  tags: string[];
  /** The same two without the tags, for what rests on the caller's rights rather than on the hotels asked about. */
  untagged: C['permission'] extends 'public' ? null : { db: Database; caller: Caller };
  /** Every write and export records itself here. */
  audit: C['permission'] extends 'public' ? null : Audit;
  request: FastifyRequest;
  reply: FastifyReply;
}

/**
 * `success` is true unless the handler says otherwise. A buffer comes from `serializerOf`. A handler that has sent
 * `reply` itself returns it.
 */
type Outgoing<C extends Call> =
  | (C['answer'] extends 'file'
      ? FileAnswer | StreamedFile
      : AnswerOf<C> | (AnswerOf<C> & { success: false }) | Buffer)
  | (AnswerOf<C> extends Record<string, never> ? void : never)
  | FastifyReply;

export interface Route {
  call: Call;
  handle(incoming: Record<keyof Incoming<Call>, unknown>): unknown;
}

export const route = <C extends Call>(
  call: C,
  handle: (incoming: Incoming<C>) => Outgoing<C> | Promise<Outgoing<C>>,
): Route => ({ call, handle });
