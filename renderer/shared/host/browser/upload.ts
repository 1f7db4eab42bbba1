import type { ApiAnswer, ApiRequest } from '#contract/bridge.ts';
import { SAME_ORIGIN_HEADER } from '#contract/calls/sign-in.ts';
import { decodeBody, encodeBody, timeoutOf } from '#contract/transport.ts';
import { hostProblem, unreachable } from './send.ts';

export interface Uploading {
  /** With the share that has been sent, from 0 to 1. */
  onProgress: (share: number) => void;
  cancelled: AbortSignal;
}

/** Like `send`, but by `XMLHttpRequest`: `fetch` does not tell how much of a body has left. */
export function upload(request: ApiRequest, { onProgress, cancelled }: Uploading): Promise<ApiAnswer> {
  const { headers, data } = encodeBody(request.body);
  const call = new XMLHttpRequest();
  call.open(request.method, `/v1${request.path}`);
  call.responseType = 'arraybuffer';
  call.timeout = timeoutOf(request);
  for (const [name, value] of Object.entries({ ...headers, [SAME_ORIGIN_HEADER]: 'hotel-posture' })) {
    call.setRequestHeader(name, value);
  }
  call.upload.addEventListener('progress', ({ loaded, total }) => onProgress(loaded / (total || 1)));
  cancelled.addEventListener('abort', () => call.abort());

  return new Promise((resolve) => {
    call.addEventListener('load', () => {
      const bytes = new Uint8Array(call.response as ArrayBuffer);
      resolve({ status: call.status, body: decodeBody(call.getResponseHeader('content-type') ?? '', bytes) });
    });
    call.addEventListener('timeout', () =>
      resolve({ status: null, problem: hostProblem('server_timeout', { seconds: call.timeout / 1000 }) }),
    );
    // It comes last, so it only answers for a call that failed or was cancelled.
    call.addEventListener('loadend', () => resolve({ status: null, problem: unreachable() }));
    call.send(data);
  });
}
