import { inspect } from 'node:util';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { startSimulator } from '#server/host/simulators/simulator.ts';
import { urlBelow, vendorAddress } from '#server/platform/vendor-http/address.ts';
import { createVendorHttp } from '#server/platform/vendor-http/client.ts';
import { MOST_PAGES, pageGuard } from '#server/platform/vendor-http/paging.ts';
import { DEFAULT_POLICY, retryAfterMs, waitBefore } from '#server/platform/vendor-http/policy.ts';
import { networkFailure } from '#server/platform/vendor-http/vendor-failure.ts';

const SECRET = 'a-secret-key';
const POLICY = { ...DEFAULT_POLICY, retries: 2, backoffMs: 0, largestAnswerBytes: 1000 };
const echo = z.object({ method: z.string(), body: z.string() });

let vendor;
beforeAll(async () => {
  vendor = await startSimulator(({ method, body }) => ({ body: { method, body } }));
});
afterAll(() => vendor.stop());
beforeEach(() => {
  vendor.heal();
  vendor.requests.length = 0;
});

const call = (request = {}, policy = {}, signal?) =>
  createVendorHttp({ ...POLICY, ...policy }, signal).json(
    { url: new URL(`${vendor.url}/things?key=${SECRET}`), headers: { authorization: SECRET }, ...request },
    echo,
  );

async function expectFailure(calling, code) {
  const error = await calling.catch((thrown) => thrown);
  expect(error.problem?.code).toBe(code);
  expect(error.message).not.toMatch(/^problems\.|\{\{/);
  expect(inspect(error, { depth: null })).not.toContain(SECRET);
}

test('a body makes a POST, as JSON or as a form', async () => {
  expect(await call()).toEqual({ method: 'GET', body: '' });
  expect(await call({ body: { a: 1 } })).toEqual({ method: 'POST', body: '{"a":1}' });
  expect(await call({ body: new URLSearchParams({ a: '1 2' }) })).toEqual({ method: 'POST', body: 'a=1+2' });
});

describe('a failure names its cause and holds no secret', () => {
  test.each([
    ['vendor_credentials_refused', { status: 401, body: { error: `${SECRET} is wrong` } }, 1],
    ['vendor_forbidden', { status: 403 }, 1],
    ['vendor_not_found', { status: 404 }, 1],
    ['vendor_request_refused', { status: 400 }, 1],
    ['vendor_redirect', 'redirect', 1],
    ['vendor_html_answer', 'html', 1],
    ['vendor_empty_answer', 'empty', 1],
    ['vendor_malformed_answer', { body: `{"${SECRET}` }, 1],
    ['vendor_unexpected_answer', { body: { method: 1 } }, 1],
    ['vendor_answer_too_large', { body: { method: 'GET', body: 'x'.repeat(1000) } }, 1],
    ['vendor_throttled', 'throttle', 3],
    ['vendor_server_error', 'server-error', 3],
    ['vendor_connection_cut', 'cut', 3],
  ])('%s', async (code, fault, attempts) => {
    vendor.fail(fault);
    await expectFailure(call(), code);
    expect(vendor.requests).toHaveLength(attempts);
  });

  test.each(['hang', 'stall'])('a timeout, on a %s', async (fault) => {
    vendor.fail(fault);
    await expectFailure(call({}, { timeoutMs: 100 }), 'vendor_timeout');
  });

  test('a port that nothing listens on', async () => {
    const gone = await startSimulator(() => ({}));
    await gone.stop();
    await expectFailure(call({ url: new URL(gone.url) }), 'vendor_connection_refused');
  });

  test('https to a port that speaks http', () =>
    expectFailure(call({ url: new URL(vendor.url.replace('http', 'https')) }), 'vendor_no_tls'));

  test('a key with a line break', () =>
    expectFailure(call({ headers: { authorization: `${SECRET}\nmore` } }), 'vendor_key_unsendable'));

  test.each([
    ['ENOTFOUND', 'vendor_unknown_host'],
    ['DEPTH_ZERO_SELF_SIGNED_CERT', 'vendor_bad_certificate'],
    ['ERR_TLS_CERT_ALTNAME_INVALID', 'vendor_bad_certificate'],
    ['EHOSTUNREACH', 'vendor_unreachable'],
  ])("the system's %s", (code, expected) => {
    const error = new TypeError('fetch failed', { cause: new AggregateError([{ code }]) });
    expect(networkFailure(new URL('https://vendor.example'), error).problem.code).toBe(expected);
  });
});

describe('retries', () => {
  test('get past passing faults', async () => {
    vendor.fail('throttle', { times: 1 });
    vendor.fail('server-error', { times: 1 });
    expect(await call()).toMatchObject({ method: 'GET' });
  });

  test('are not made for a request that forbids them', async () => {
    vendor.fail('server-error');
    await expectFailure(call({ retry: false }), 'vendor_server_error');
    expect(vendor.requests).toHaveLength(1);
  });

  test('wait twice as long each time, or as the vendor asks, up to a limit', () => {
    const asked = (headers) => waitBefore(0, retryAfterMs(new Headers(headers)), DEFAULT_POLICY);
    expect([0, 1, 2].map((retry) => waitBefore(retry, undefined, DEFAULT_POLICY))).toEqual([500, 1000, 2000]);
    expect(asked({ 'retry-after': '7' })).toBe(7000);
    expect(
      asked({ 'retry-after': 'Tue, 31 Mar 2026 12:00:09 GMT', date: 'Tue, 31 Mar 2026 12:00:00 GMT' }),
    ).toBe(9000);
    expect(asked({ 'retry-after': '86400' })).toBe(DEFAULT_POLICY.longestWaitMs);
    expect(asked({ 'retry-after': 'soon' })).toBe(500);
  });
});

test('aborting ends a request in progress', async () => {
  const stopping = new AbortController();
  vendor.fail('hang');
  const calling = call({}, {}, stopping.signal);
  await expect.poll(() => vendor.requests).toHaveLength(1);
  stopping.abort(new Error('shutting down'));
  await expect(calling).rejects.toThrow('shutting down');
});

describe('addresses', () => {
  test.each(['https://vendor.example', ' http://127.0.0.1:8080/x ', 'http://localhost', 'http://[::1]:81'])(
    '%s is taken',
    (address) => {
      expect(vendorAddress(address)).toEqual(new URL(address));
    },
  );

  test.each([
    ['vendor.example', /not a web address/],
    ['ftp://vendor.example', /not a web address/],
    ['http://vendor.example', /must use https/],
    ['http://127.0.0.1.example', /must use https/],
    ['https://me:password@vendor.example', /user name or a password/],
  ])('%s is refused', (address, message) => {
    expect(() => vendorAddress(address)).toThrow(message);
  });

  test('a path goes below the base, and a query is encoded once', () => {
    const url = urlBelow(new URL('https://vendor.example/v1/'), '/things', { a: 'x=&', b: undefined });
    expect(url.href).toBe('https://vendor.example/v1/things?a=x%3D%26');
  });
});

test('a list may neither repeat a page nor go on for ever', () => {
  const guard = pageGuard(new URL('https://vendor.example/things'));
  for (let page = 0; page < MOST_PAGES; page++) guard(String(page));
  expect(() => guard('7')).toThrow(/repeated a page/);
  expect(() => guard('new')).toThrow(/had not ended/);
});
