import type { VendorContext } from '#server/engine/connector.ts';

/** The addresses are those of the global region. */
export const DEFAULT_SETTINGS = {
  apiUrl: 'https://api.fortigate.forticloud.com/forticloudapi',
  apiVersion: 'v1',
  authUrl: 'https://customerapiauth.fortinet.com/api/v1/oauth/token/',
  authClientId: 'fortigatecloud',
  authGrantType: 'password',
  apiKeyEmail: '',
  apiKeyPassword: '',
};

export type CloudSettings = typeof DEFAULT_SETTINGS;

export type Cloud = Pick<VendorContext<CloudSettings>, 'http' | 'settings' | 'now'>;
