import type { z } from 'zod';
import type { Permission } from './roles.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** Which hotels a call reaches. The server enforces the caller's rights before the handler sees any data. */
type Scope =
  /** None: it concerns the caller's own account. */
  | 'self'
  /** What belongs to no hotel, or is open to the whole group, such as weights and the leaderboard. */
  | 'shared'
  /** The one in the path, as `:pid` or `:code`. */
  | 'hotel'
  /** Any of the caller's. */
  | 'hotels'
  /** The same, and for those who may link sites, the sites that have no hotel yet. */
  | 'hotels-and-unlinked'
  /** All of them, so the caller needs every hotel. */
  | 'group';

/** One v1 call. The server's routes, its OpenAPI document and the renderer's client all derive from these. */
export interface Call {
  method: Method;
  /** Below `/v1`, with `:name` for each of `params`. */
  path: string;
  summary: string;
  permission: Permission | 'public';
  scope: Scope;
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** JSON, or `'file'` for raw bytes sent as `application/octet-stream`. */
  body?: z.ZodType | 'file';
  /** The fields that come beside `success`, or `'file'` for raw bytes. */
  answer: z.ZodObject | 'file';
  /** A POST that stores nothing, which a read-only token may therefore make. */
  changesNothing?: true;
  /** A token that is limited to the own source in the path, as `:pid`, may make it. It may make no other call. */
  acceptsPushToken?: true;
}

export const isWrite = ({ method, changesNothing }: Call) => method !== 'GET' && !changesNothing;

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
