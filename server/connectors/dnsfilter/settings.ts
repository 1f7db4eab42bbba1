import { vendorAddress } from '#server/platform/vendor-http/address.ts';

export const DEFAULT_SETTINGS = {
  apiUrl: 'https://api.dnsfilter.com',
  apiVersion: 'v1',
  apiKey: '',
  authUrl: 'https://dnsfilter.auth0.com/oauth/token',
  authClientId: '',
  authConnection: 'Username-Password-Authentication',
  authGrantType: 'http://auth0.com/oauth/grant-type/password-realm',
  authScore: 'enroll read:authenticators remove:authenticators offline_access openid picture name email',
  apiKeyEmail: '',
  apiKeyPassword: '',
};
export type DnsFilterSettings = typeof DEFAULT_SETTINGS;

export const isConfigured = ({ apiUrl, apiKey, authUrl, apiKeyEmail, apiKeyPassword }: DnsFilterSettings) =>
  apiUrl !== '' && (apiKey !== '' || ![authUrl, apiKeyEmail, apiKeyPassword].includes(''));

/** Not for addresses: a secret must go only to the address that it was entered for. */
export const orDefault = (
  settings: DnsFilterSettings,
  name: 'apiVersion' | 'authConnection' | 'authGrantType' | 'authScore',
) => settings[name] || DEFAULT_SETTINGS[name];

/** The address may be typed with or without its version, and the version as `v1`, `/v1` or `1`. */
export function apiBase(settings: DnsFilterSettings): URL {
  const url = vendorAddress(settings.apiUrl);
  const version = orDefault(settings, 'apiVersion')
    .replaceAll('/', '')
    .replace(/^v?(?=\d)/i, 'v');
  return new URL(`${url.origin}${url.pathname.replace(/(?:\/v\d+)?\/*$/, '')}/${version}`);
}
