// What a call's headers say of its device. Anyone can write them, so only known names and short, plain text are kept.
import type { IncomingHttpHeaders } from 'node:http';
import { unescape } from 'node:querystring';
import validVersion from 'semver/functions/valid.js';
import { COMPUTER_HEADER } from '#contract/calls/devices.ts';
import { APP_VERSION_HEADER } from '#contract/transport.ts';

const LONGEST_TEXT = 64;

/** Electron puts the app's name and version in its user agent, which is all that release 0.1.0 tells. */
const DESKTOP_APP = /\bhotel-?posture\/(\S+)/i;

/** In each list the first match wins, since a user agent also names those that it descends from. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox/, Chrome: /Chrom/, Safari: /Safari/ };
const SYSTEMS = {
  Windows: /Windows/,
  Android: /Android/,
  iOS: /iPhone|iPad/,
  macOS: /Mac OS/,
  Linux: /Linux/,
};

const firstMatch = (patterns: Record<string, RegExp>, text: string) =>
  Object.entries(patterns).find(([, pattern]) => pattern.test(text))?.[0] ?? null;

export const browserIn = (userAgent: string) => firstMatch(BROWSERS, userAgent);
export const systemIn = (userAgent: string) => firstMatch(SYSTEMS, userAgent);

export interface Identity {
  /** Null for the desktop app. */
  browser: string | null;
  system: string | null;
  computer: string | null;
  app_version: string | null;
}

function computerIn(headers: IncomingHttpHeaders) {
  const name = unescape(String(headers[COMPUTER_HEADER] ?? '')).slice(0, LONGEST_TEXT);
  return name.replaceAll(/\p{C}/gu, '').trim() || null;
}

/** Null for a script, whatever it is built on. */
export function identifyDevice(headers: IncomingHttpHeaders): Identity | null {
  const userAgent = headers['user-agent'] ?? '';
  const system = systemIn(userAgent);
  // A page sends its cookie, and never a key.
  if (!headers['x-api-key']) {
    const browser = browserIn(userAgent);
    return browser ? { browser, system, computer: null, app_version: null } : null;
  }

  const [, versionInAgent] = DESKTOP_APP.exec(userAgent) ?? [];
  if (!versionInAgent || !userAgent.includes('Electron/')) return null;
  const stated = String(headers[APP_VERSION_HEADER] ?? versionInAgent).slice(0, LONGEST_TEXT);
  return { browser: null, system, computer: computerIn(headers), app_version: validVersion(stated) };
}
