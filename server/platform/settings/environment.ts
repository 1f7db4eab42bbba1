import { isIP } from 'node:net';
import { IANAZone } from 'luxon';
import validVersion from 'semver/functions/valid.js';
import { z } from 'zod';
import { isEmail } from '#contract/fields.ts';
import { isSecure } from '#contract/transport.ts';

const SHORTEST_SECRET_KEY = 32;
/** Events count for 30 days. */
const SHORTEST_RETENTION_DAYS = 31;

export const USUAL_SESSION_HOURS = 30 * 24;

const urlWith = (...protocols: string[]) =>
  z
    .string()
    .refine(
      (value) => protocols.includes(parseUrl(value)?.protocol.slice(0, -1) ?? ''),
      `must be an address that begins with ${protocols.map((protocol) => `${protocol}://`).join(' or ')}`,
    );

function parseUrl(value: string) {
  try {
    return new URL(value);
  } catch {
    return null;
  }
}

function isSafeForCredentials(value: string) {
  const url = parseUrl(value);
  return url !== null && isSecure(url);
}

function isAddressOrRange(entry: string) {
  const [address = '', prefix, ...rest] = entry.split('/');
  const bits = { 4: 32, 6: 128 }[isIP(address)];
  if (!bits || rest.length > 0) return false;
  return prefix === undefined || (/^\d+$/.test(prefix) && Number(prefix) <= bits);
}

const addressList = z
  .string()
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .refine(
    (entries) => entries.every(isAddressOrRange),
    'must list IP addresses or ranges such as 10.0.0.0/8',
  );

const secretKey = z.string().min(SHORTEST_SECRET_KEY, `must have at least ${SHORTEST_SECRET_KEY} characters`);

const secureAddress = z.string().refine(isSafeForCredentials, 'must be an https address');

const flag = z.stringbool('must be true or false');

const countOf = (unit: string, least: number, most: number) =>
  z
    .string()
    .refine(
      (value) => /^\d+$/.test(value) && Number(value) >= least && Number(value) <= most,
      `must be a whole number of ${unit}, from ${least} to ${most}`,
    )
    .transform(Number);

export const port = z
  .string()
  .refine((value) => /^\d+$/.test(value) && Number(value) <= 65_535, 'must be a port number, up to 65535')
  .transform(Number);

/** Every setting. No message repeats the value, which may hold a password. */
export const environment = z
  .object({
    // Not parsed as a URL, since one for a socket has no host.
    POSTURE_DATABASE_URL: z
      .string()
      .regex(/^postgres(?:ql)?:\/\//, 'must be an address that begins with postgres://'),
    POSTURE_SECRET_KEY: secretKey,
    POSTURE_NEW_SECRET_KEY: secretKey,
    POSTURE_PUBLIC_URL: urlWith('https', 'http').refine(
      (value) => (parseUrl(value)?.pathname ?? '/') === '/',
      'must have no path',
    ),
    POSTURE_SMTP_URL: urlWith('smtp', 'smtps'),
    POSTURE_SMTP_OAUTH_TOKEN_URL: secureAddress,
    POSTURE_SMTP_OAUTH_CLIENT_ID: z.string(),
    POSTURE_SMTP_OAUTH_CLIENT_SECRET: z.string(),
    POSTURE_SMTP_OAUTH_REFRESH_TOKEN: z.string(),
    POSTURE_SMTP_OAUTH_SCOPE: z.string(),
    POSTURE_MAIL_FROM: z
      .string()
      .regex(
        /^(?:[^\s<>@]+@[^\s<>@]+|[^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>)$/,
        'must be an address, or Name <address>',
      ),
    POSTURE_OIDC_ISSUER: secureAddress,
    POSTURE_OIDC_CLIENT_ID: z.string(),
    POSTURE_OIDC_CLIENT_SECRET: z.string(),
    POSTURE_OIDC_AUTH_METHOD: z.enum(
      ['client_secret_basic', 'client_secret_post', 'none'],
      'must be client_secret_basic, client_secret_post or none',
    ),
    POSTURE_OIDC_TRUST_EMAILS: flag,
    POSTURE_SSO_ONLY: flag,
    POSTURE_SESSION_IDLE_MINUTES: countOf('minutes', 5, 24 * 60),
    POSTURE_SESSION_HOURS: countOf('hours', 1, USUAL_SESSION_HOURS),
    POSTURE_TOKENS_NEED_SESSION: flag,
    POSTURE_SYSLOG_PORT: port,
    POSTURE_SYSLOG_ALLOW: addressList,
    POSTURE_TIME_ZONE: z
      .string()
      .refine((zone) => IANAZone.isValidZone(zone), 'must be a zone such as Europe/Paris'),
    POSTURE_SUPPORT_EMAIL: z.string().refine(isEmail, 'must be an e-mail address'),
    POSTURE_REVEAL_UNKNOWN_ACCOUNTS: flag,
    POSTURE_RETENTION_DAYS: z
      .string()
      .refine(
        (days) => /^\d{1,5}$/.test(days) && Number(days) >= SHORTEST_RETENTION_DAYS,
        `must be a number of days, at least ${SHORTEST_RETENTION_DAYS}`,
      )
      .transform(Number),
    POSTURE_FINDINGS_RETENTION_MONTHS: z
      .string()
      .regex(/^[1-9]\d{0,2}$/, 'must be a number of months, from 1 to 999')
      .transform(Number),
    POSTURE_MINIMUM_APP_VERSION: z
      .string()
      .refine((version) => validVersion(version) === version, 'must be a version such as 0.2.0'),
    // The app opens no other kind of link, and shows this one to every user.
    POSTURE_APP_DOWNLOAD_URL: urlWith('https').refine(
      (value) => !parseUrl(value)?.username && !parseUrl(value)?.password,
      'must hold no user or password',
    ),
    POSTURE_TRUSTED_PROXIES: addressList,
    POSTURE_LOG_LEVEL: z.enum(
      ['debug', 'info', 'warn', 'error', 'silent'],
      'must be debug, info, warn, error or silent',
    ),
  })
  .partial();

export type Environment = z.output<typeof environment>;
