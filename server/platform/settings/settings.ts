import path from 'node:path';
import envPaths from 'env-paths';
import { Failure } from '#server/platform/problems/failure.ts';
import { environment, port, type Environment } from './environment.ts';
import { readProxy } from './proxy.ts';

export interface Flags {
  data?: string;
  host?: string;
  port?: string;
  demo?: boolean;
}

type Variables = Record<string, string | undefined>;

const DEFAULT_PORT = '4580';
const MICROSOFT_365_SCOPE = 'https://outlook.office365.com/.default';
const IGNORED_BY_DEMO = /^POSTURE_(?:DATABASE|SECRET|SMTP|MAIL|OIDC|SSO|SYSLOG)_/;

const invalid = (setting: string, reason: string) => new Failure('invalid_setting', { setting, reason });

function parseEnvironment(variables: Variables, isDemo: boolean): Environment {
  const given = Object.entries(variables)
    .map(([name, value]) => [name, value?.trim()] as const)
    .filter(([name, value]) => value && !(isDemo && IGNORED_BY_DEMO.test(name)));
  const { data, error } = environment.safeParse(Object.fromEntries(given));
  if (data) return data;

  const [issue] = error.issues;
  throw invalid(String(issue?.path[0]), issue?.message ?? error.message);
}

function parsePort(text = DEFAULT_PORT) {
  const { data, error } = port.safeParse(text);
  if (error) throw invalid('--port', error.issues[0]?.message ?? error.message);
  return data;
}

function requireWith(env: Environment, given: keyof Environment, needed: keyof Environment) {
  if (env[given] !== undefined && env[needed] === undefined)
    throw invalid(needed, `is required with ${given}`);
}

function smtpOAuthSettings(env: Environment) {
  const given = Object.keys(env).find((name) => name.startsWith('POSTURE_SMTP_OAUTH_'));
  if (!given) return null;
  const required = <Name extends keyof Environment>(name: Name) => {
    const value = env[name];
    if (value === undefined) throw invalid(name, `is required with ${given}`);
    return value;
  };

  const { username, password } = new URL(required('POSTURE_SMTP_URL'));
  if (!username || password) {
    throw invalid('POSTURE_SMTP_URL', `must hold the mailbox as its user, and no password, with ${given}`);
  }
  const refreshToken = env.POSTURE_SMTP_OAUTH_REFRESH_TOKEN ?? null;
  return {
    tokenUrl: required('POSTURE_SMTP_OAUTH_TOKEN_URL'),
    clientId: required('POSTURE_SMTP_OAUTH_CLIENT_ID'),
    clientSecret: required('POSTURE_SMTP_OAUTH_CLIENT_SECRET'),
    refreshToken,
    // A refresh token already has its scope.
    scope: env.POSTURE_SMTP_OAUTH_SCOPE ?? (refreshToken ? null : MICROSOFT_365_SCOPE),
  };
}

function oidcSettings(env: Environment) {
  requireWith(env, 'POSTURE_OIDC_ISSUER', 'POSTURE_OIDC_CLIENT_ID');
  requireWith(env, 'POSTURE_OIDC_CLIENT_ID', 'POSTURE_OIDC_ISSUER');
  if (env.POSTURE_OIDC_AUTH_METHOD !== 'none') {
    requireWith(env, 'POSTURE_OIDC_AUTH_METHOD', 'POSTURE_OIDC_CLIENT_SECRET');
  }

  const { POSTURE_OIDC_ISSUER: issuer, POSTURE_OIDC_CLIENT_ID: clientId } = env;
  if (!issuer || !clientId) return null;
  return {
    issuer,
    clientId,
    clientSecret: env.POSTURE_OIDC_CLIENT_SECRET ?? null,
    authMethod: env.POSTURE_OIDC_AUTH_METHOD ?? null,
    trustsEmails: env.POSTURE_OIDC_TRUST_EMAILS ?? null,
  };
}

function minimumAppSettings(env: Environment) {
  requireWith(env, 'POSTURE_MINIMUM_APP_VERSION', 'POSTURE_APP_DOWNLOAD_URL');
  const { POSTURE_MINIMUM_APP_VERSION: version, POSTURE_APP_DOWNLOAD_URL: url } = env;
  return version && url ? { version, download_url: new URL(url).href } : null;
}

function signInRules(env: Environment) {
  if (env.POSTURE_SSO_ONLY) requireWith(env, 'POSTURE_SSO_ONLY', 'POSTURE_OIDC_ISSUER');
  return {
    ssoOnly: env.POSTURE_SSO_ONLY ?? false,
    idleMinutes: env.POSTURE_SESSION_IDLE_MINUTES ?? null,
    sessionHours: env.POSTURE_SESSION_HOURS ?? null,
    tokensNeedSession: env.POSTURE_TOKENS_NEED_SESSION ?? false,
  };
}

export type SignInRules = ReturnType<typeof signInRules>;

const defaultDataDir = (isDemo: boolean) =>
  path.join(envPaths('hotel-posture', { suffix: '' }).data, isDemo ? 'demo' : 'server');

/** Reads the environment and the command's flags. A bad value fails with its name. */
export function readSettings(variables: Variables, flags: Flags = {}) {
  const demo = flags.demo ?? false;
  const env = parseEnvironment(variables, demo);
  requireWith(env, 'POSTURE_DATABASE_URL', 'POSTURE_SECRET_KEY');

  const syslogPort = env.POSTURE_SYSLOG_PORT;
  return {
    demo,
    dataDir: path.resolve(flags.data ?? defaultDataDir(demo)),
    host: flags.host ?? '127.0.0.1',
    port: parsePort(flags.port),
    databaseUrl: env.POSTURE_DATABASE_URL ?? null,
    secretKey: env.POSTURE_SECRET_KEY ?? null,
    newSecretKey: env.POSTURE_NEW_SECRET_KEY ?? null,
    /** An origin, with no slash at its end. */
    publicUrl: env.POSTURE_PUBLIC_URL ? new URL(env.POSTURE_PUBLIC_URL).origin : null,
    smtpUrl: env.POSTURE_SMTP_URL ?? null,
    smtpOAuth: smtpOAuthSettings(env),
    mailFrom: env.POSTURE_MAIL_FROM ?? 'Hotel Posture <hotel-posture@localhost>',
    oidc: oidcSettings(env),
    signIn: signInRules(env),
    syslog: syslogPort === undefined ? null : { port: syslogPort, allow: env.POSTURE_SYSLOG_ALLOW ?? [] },
    timeZone: env.POSTURE_TIME_ZONE ?? 'UTC',
    supportEmail: env.POSTURE_SUPPORT_EMAIL ?? null,
    revealUnknownAccounts: env.POSTURE_REVEAL_UNKNOWN_ACCOUNTS ?? false,
    retentionDays: env.POSTURE_RETENTION_DAYS ?? 180,
    findingsRetentionMonths: env.POSTURE_FINDINGS_RETENTION_MONTHS ?? 25,
    minimumApp: minimumAppSettings(env),
    proxy: readProxy(variables),
    trustedProxies: env.POSTURE_TRUSTED_PROXIES ?? [],
    logLevel: env.POSTURE_LOG_LEVEL ?? 'info',
  };
}

export type Settings = ReturnType<typeof readSettings>;
