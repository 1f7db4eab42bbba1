import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  decodeBody,
  isExternalLink,
  isOpenToPages,
  isSecure,
  parseServerAddress,
  timeoutOf,
} from '#contract/transport.ts';

describe('the calls that a page may make', () => {
  it.each([
    '/users/me',
    '/openapi.json',
    '/properties?search=../sign/code',
    '/dashboard/details/A%2FB',
    '/signals',
  ])('include %s', (path) => expect(isOpenToPages(path)).toBe(true));

  it.each([
    '/sign/verify',
    '/SIGN/verify',
    '/%73ign/verify',
    '/sign%2Fverify',
    '/sign;a/verify',
    '//sign/verify',
    '/./sign/verify',
    '/users/../sign/verify',
    '/users/%2e%2e/sign/verify',
    '/users\\..\\sign/verify',
    '/si\tgn/verify',
    '/../health',
    '/users/%',
    'users',
    '@example.com/',
    '',
  ])('exclude %j', (path) => expect(isOpenToPages(path)).toBe(false));

  it('stay below /v1 and out of /sign once a URL parser has read them', () => {
    const piece = fc.constantFrom(
      '/',
      '/',
      '\\',
      '..',
      '.',
      '%2e',
      'sign',
      'users',
      'v1',
      '?',
      '#',
      '\n',
      '\0',
    );
    const paths = fc.array(piece, { maxLength: 8 }).map((pieces) => `/users/${pieces.join('')}`);
    fc.assert(
      fc.property(paths, (path) => {
        fc.pre(isOpenToPages(path));
        expect(new URL(`https://posture.example/v1${path}`).pathname).toMatch(/^\/v1\/users\//);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

it.each([
  ['/users', undefined, 10],
  ['/properties?search=/export', undefined, 10],
  ['/api/sentinelone/agents', undefined, 10],
  ['/api/dnsfilter/threats', undefined, 90],
  ['/api/requests/dnsfilter', undefined, 90],
  ['/api/fortinet/test', undefined, 90],
  ['/dashboard/download/report', { year: 2026 }, 300],
  ['/api/fortinet/import', new Uint8Array(1), 300],
])('waits for %s with body %j for %i seconds', (path, body, seconds) => {
  expect(timeoutOf({ method: 'POST', path, body })).toBe(seconds * 1000);
});

it.each([
  [' posture.example.com ', 'https://posture.example.com/', true],
  ['HTTPS://Posture.example.com:8443/v1/', 'https://posture.example.com:8443/', true],
  ['https://example.com/posture/v1?x#y', 'https://example.com/posture', true],
  ['localhost:4580', 'http://localhost:4580/', true],
  ['http://posture.example.com', 'http://posture.example.com/', false],
  ['http://127.0.0.1.example.com', 'http://127.0.0.1.example.com/', false],
])('reads the server address %j', (typed, href, secure) => {
  const url = parseServerAddress(typed);
  expect([url?.href, url && isSecure(url)]).toEqual([href, secure]);
});

it.each(['', 'not an address', 'file:///etc', 'https://user:password@example.com'])(
  'takes %j for no address',
  (typed) => {
    expect(parseServerAddress(typed)).toBeNull();
  },
);

it('opens only https and mailto links', () => {
  const links = [
    'https://a.example',
    'mailto:a@a.example',
    'http://a.example',
    'file:///a',
    'javascript:1',
    'a',
  ];
  expect(links.filter(isExternalLink)).toEqual(['https://a.example', 'mailto:a@a.example']);
});

it('parses JSON, and leaves any other answer as bytes', () => {
  const [json, html] = ['{"name":"Hôtel"}', '<p>'].map((text) => new TextEncoder().encode(text));
  expect(decodeBody('application/json; charset=utf-8', json)).toEqual({ name: 'Hôtel' });
  expect(decodeBody('application/pdf', json)).toBe(json);
  expect(decodeBody('application/json', html)).toBe(html);
});
