// HTTP rules for v1 calls, shared by the desktop app and the browser host.
import type { z } from 'zod';
import type { ApiAnswer, ApiRequest, Outcome } from './bridge.ts';
import { problem, type Problem } from './problem.ts';

/** The desktop app states its version in this. That of release 0.1.0 does not, which is how a server knows it. */
export const APP_VERSION_HEADER = 'x-app-version';

const USUAL_TIMEOUT_MS = 10_000;
const VENDOR_TIMEOUT_MS = 90_000;
const FILE_TIMEOUT_MS = 300_000;

const WAITS_FOR_VENDOR = /^\/api\/(?:dnsfilter|requests|[^/]+\/test)\b/i;
const MAKES_A_FILE = /\/(?:download|export|clock\/confirm)\b/;

export function timeoutOf({ path, body }: ApiRequest): number {
  const [route = ''] = path.split('?');
  if (body instanceof Uint8Array || MAKES_A_FILE.test(route)) return FILE_TIMEOUT_MS;
  return WAITS_FOR_VENDOR.test(route) ? VENDOR_TIMEOUT_MS : USUAL_TIMEOUT_MS;
}

/**
 * Whether a page may make this call itself: it must stay below `/v1`, and away from `/sign`, whose answers hold
 * tokens. Segments are decoded first, as a server may decode them.
 */
export function isOpenToPages(path: string): boolean {
  const [route = ''] = path.split('?');
  if (!/^\/[^\s#\p{Cc}]+$/u.test(route)) return false;
  try {
    const segments = decodeURIComponent(route).slice(1).split(/[/\\]/);
    const [first = ''] = segments;
    const leavesItsPlace = segments.some((segment) => /^\.\.?(?:;|$)/.test(segment));
    return /^[\w.-]+$/.test(first) && first.toLowerCase() !== 'sign' && !leavesItsPlace;
  } catch {
    return false;
  }
}

export const isExternalLink = (url: string) =>
  URL.canParse(url) && ['https:', 'mailto:'].includes(new URL(url).protocol);

export const isLoopback = (hostname: string) => /^(?:localhost|127(?:\.\d+){3}|::1|\[::1\])$/i.test(hostname);

/** Whether credentials may be sent there. */
export const isSecure = (url: URL) =>
  url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname));

/** A server's address as a person types it, without the `/v1`. Null if it is no web address. */
export function parseServerAddress(typed: string): URL | null {
  const text = typed.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text);
  const address = hasScheme ? text : `https://${text}`;
  if (!URL.canParse(address)) return null;
  const url = new URL(address);
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) return null;
  if (!hasScheme && isLoopback(url.hostname)) url.protocol = 'http:';
  return new URL(url.origin + url.pathname.replace(/(?:\/v1)?\/*$/, ''));
}

/** Bytes go as one buffer. Electron joins a Blob's chunks one by one, which takes minutes for a large log. */
export function encodeBody(body: unknown): { headers: Record<string, string>; data?: string | ArrayBuffer } {
  if (body === undefined) return { headers: {} };
  return body instanceof Uint8Array
    ? { headers: { 'content-type': 'application/octet-stream' }, data: new Uint8Array(body).buffer }
    : { headers: { 'content-type': 'application/json' }, data: JSON.stringify(body) };
}

export function decodeBody(contentType: string, bytes: Uint8Array): unknown {
  if (!/\bjson\b/.test(contentType)) return bytes;
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return bytes;
  }
}

/** Parses the answer to one of the host's own calls. `unexpected` describes an unrecognised answer. */
export function readAnswer<Fields extends object>(
  answer: ApiAnswer,
  fields: z.ZodType<Fields>,
  unexpected: (status: number) => Problem,
): Outcome<Fields> {
  if (answer.status === null) return { ok: false, problem: answer.problem };
  const read = answer.status < 300 ? fields.safeParse(answer.body).data : undefined;
  if (read) return { ...read, ok: true };
  return { ok: false, problem: problem.safeParse(answer.body).data ?? unexpected(answer.status) };
}
