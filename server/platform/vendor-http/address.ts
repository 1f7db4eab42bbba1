import { isSecure } from '#contract/transport.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** Checks an address that credentials will be sent to. The messages leave it out, as it may hold a password. */
export function vendorAddress(address: string | URL): URL {
  const text = String(address).trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw new Refusal(400, 'vendor_address_invalid');

  const url = new URL(text);
  if (url.username || url.password) throw new Refusal(400, 'vendor_address_has_login');
  if (!isSecure(url)) throw new Refusal(400, 'vendor_address_not_https');
  return url;
}

export type Query = Record<string, string | number | boolean | undefined>;

/** `path` below the base's own path, with each defined value of `query` encoded once. */
export function urlBelow(base: URL, path: string, query: Query = {}): URL {
  const url = new URL(base);
  url.pathname = base.pathname.replace(/\/+$/, '') + path;
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}
