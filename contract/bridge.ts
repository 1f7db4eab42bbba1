import type { Method } from './call.ts';
import type { Problem } from './problem.ts';

export interface ApiRequest {
  method: Method;
  /** Below `/v1`, with its query. */
  path: string;
  /** Sent as JSON, or as `application/octet-stream` when it is bytes. */
  body?: unknown;
}

/** Whatever the server answered (parsed when JSON, else bytes), or why there was no answer. */
export type ApiAnswer = { status: number; body: unknown } | { status: null; problem: Problem };

/** All that the renderer can ask of its host: the desktop app through the preload, or a browser. */
export interface Bridge {
  /** Makes a v1 call as the signed-in user. The host adds the credentials. */
  request(request: ApiRequest): Promise<ApiAnswer>;
}
