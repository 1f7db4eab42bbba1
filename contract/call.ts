import type { z } from 'zod';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/**
 * Who may make a call. `hotel` needs the hotel in the path (`:pid` or `:code`) among the caller's rights.
 * A `signed-in` call that returns hotel data narrows it to those rights itself.
 */
type Access = 'public' | 'signed-in' | 'hotel' | 'admin';

/** One v1 call. The server's routes, its OpenAPI document and the renderer's client all derive from these. */
export interface Call {
  method: Method;
  /** Below `/v1`, with `:name` for each of `params`. */
  path: string;
  summary: string;
  access: Access;
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** JSON, or `'file'` for raw bytes sent as `application/octet-stream`. */
  body?: z.ZodType | 'file';
  /** The fields that come beside `success`, or `'file'` for raw bytes. */
  answer: z.ZodObject | 'file';
  /** A POST that stores nothing, which a read-only token may therefore make. */
  changesNothing?: true;
}

export const defineCall = <const C extends Call>(call: C): C => call;

type Side = 'sent' | 'parsed';

type Shape<Schema, S extends Side> = Schema extends z.ZodType
  ? S extends 'sent'
    ? z.input<Schema>
    : z.output<Schema>
  : Schema extends 'file'
    ? Uint8Array
    : undefined;

type Part<C, Name extends keyof Call, S extends Side> = Name extends keyof C ? Shape<C[Name], S> : undefined;

export type ParamsOf<C extends Call, S extends Side = 'parsed'> = Part<C, 'params', S>;
export type QueryOf<C extends Call, S extends Side = 'parsed'> = Part<C, 'query', S>;
export type BodyOf<C extends Call, S extends Side = 'parsed'> = Part<C, 'body', S>;
export type AnswerOf<C extends Call> = Shape<C['answer'], 'parsed'>;
