import type { Problem } from '#contract/problem.ts';
import { describeProblem } from '../problems.ts';

/** Chromium names the cause of a failed request only in the error's text, as in `net::ERR_CERT_DATE_INVALID`. */
export function describeNetworkError(reason: string, address: string): Problem {
  if (/ERR_(?:CERT|SSL)_/.test(reason)) return describeProblem('server_certificate', { address });
  if (/ERR_(?:PROXY|TUNNEL)_/.test(reason)) return describeProblem('server_proxy', { address });
  if (reason.includes('ERR_NAME_NOT_RESOLVED')) return describeProblem('server_name_unknown', { address });
  if (/redirect/i.test(reason)) return describeProblem('server_redirects', { address });
  return describeProblem('server_unreachable', { address });
}
