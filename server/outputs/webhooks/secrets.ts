import { Failure } from '#server/platform/problems/failure.ts';
import type { Vault } from '#server/platform/secrets/vault.ts';
import { vendorAddress } from '#server/platform/vendor-http/address.ts';
import type { Endpoint } from './post.ts';
import type { WebhookRow } from './tables.ts';

export const AS_SECRET = 'webhook secret';
export const asAddressAt = (host: string) => `webhook address ${host}`;

/** Whoever has a webhook's address can post to its channel, so only the host stays in the clear. */
export function sealAddress(vault: Vault, address: string) {
  const { host, href } = vendorAddress(address);
  return { host, sealed_url: vault.seal(href, asAddressAt(host)) };
}

export const sealSecret = (vault: Vault, secret: string) => vault.seal(secret, AS_SECRET);

export function openEndpoint(vault: Vault, { host, sealed_url, sealed_secret }: WebhookRow): Endpoint {
  const address = vault.open(sealed_url, asAddressAt(host));
  const secret = sealed_secret === null ? undefined : vault.open(sealed_secret, AS_SECRET);
  // The server neither starts nor restores under another key, so the row itself is damaged.
  if (address === null || secret === null) throw new Failure('webhook_unreadable');
  return { url: vendorAddress(address), secret };
}
