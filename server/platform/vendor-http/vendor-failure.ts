import type { ProblemValues } from '#contract/problem.ts';
import { Failure } from '#server/platform/problems/failure.ts';
import { retryAfterMs } from './policy.ts';

export interface RawAnswer {
  status: number;
  headers: Headers;
  text: string;
}

/** A call to a vendor that failed. Its message names the host and path, never the query, a header or a body. */
export class VendorFailure extends Failure {
  /** Private, so that a logger does not print it: a vendor's error may quote the request. */
  readonly #answer: RawAnswer | undefined;

  constructor(code: string, url: URL, values: ProblemValues = {}, answer?: RawAnswer) {
    super(code, { host: url.host, path: url.pathname, ...values });
    this.#answer = answer;
  }

  /** The HTTP status, when the vendor answered with an error. */
  get httpStatus() {
    return this.#answer?.status;
  }

  /** The JSON of the vendor's error, for a connector to tell causes apart. Not fit to show. */
  get errorBody(): unknown {
    try {
      return JSON.parse(this.#answer?.text ?? '') as unknown;
    } catch {
      return undefined;
    }
  }

  get retryAfterMs() {
    return this.#answer && retryAfterMs(this.#answer.headers);
  }

  /** Whether a retry may succeed. */
  get isTransient() {
    return ['vendor_throttled', 'vendor_server_error', 'vendor_connection_cut'].includes(this.problem.code);
  }
}

/** Whether the vendor answered with one of these HTTP statuses. */
export const failedWith = (error: unknown, ...statuses: number[]): error is VendorFailure =>
  error instanceof VendorFailure && statuses.includes(error.httpStatus ?? 0);

function codeOfStatus(status: number) {
  if (status < 400) return 'vendor_redirect';
  if (status === 401) return 'vendor_credentials_refused';
  if (status === 403) return 'vendor_forbidden';
  if (status === 404) return 'vendor_not_found';
  if (status === 429) return 'vendor_throttled';
  return status < 500 ? 'vendor_request_refused' : 'vendor_server_error';
}

export const statusFailure = (url: URL, answer: RawAnswer) =>
  new VendorFailure(codeOfStatus(answer.status), url, { status: answer.status }, answer);

const NETWORK_CAUSES: [systemCode: RegExp, code: string][] = [
  [/^(?:ENOTFOUND|EAI_)/, 'vendor_unknown_host'],
  [/^ECONNREFUSED$/, 'vendor_connection_refused'],
  [/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/, 'vendor_bad_certificate'],
  [/^(?:ERR_SSL_|ERR_TLS_|EPROTO$)/, 'vendor_no_tls'],
  [/TIMEOUT|^ETIMEDOUT$/, 'vendor_timeout'],
  [/^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/, 'vendor_connection_cut'],
  [/^(?:HPE_|Z_)/, 'vendor_malformed_answer'],
];

/** fetch wraps the system's error, and the system wraps one error per address that it tried. */
function systemCodeOf(error: unknown): string | undefined {
  if (typeof error !== 'object' || error === null) return undefined;
  if ('code' in error && typeof error.code === 'string') return error.code;
  if ('errors' in error && Array.isArray(error.errors)) return systemCodeOf(error.errors[0]);
  return 'cause' in error ? systemCodeOf(error.cause) : undefined;
}

export function networkFailure(url: URL, error: unknown) {
  const reason = systemCodeOf(error) ?? '';
  const code = NETWORK_CAUSES.find(([pattern]) => pattern.test(reason))?.[1] ?? 'vendor_unreachable';
  return new VendorFailure(code, url, { reason });
}
