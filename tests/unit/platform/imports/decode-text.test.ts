import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText, decodeTextStream } from '#server/platform/imports/decode-text.ts';

const TEXT = 'site;note\r\nHôtel du Cœur;5 € l’heure\r\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');
const WINDOWS_1252 = Buffer.from('site;note\r\nH\xf4tel du C\x9cur;5 \x80 l\x92heure\r\n', 'latin1');

const ENCODED = {
  'UTF-8': Buffer.from(TEXT),
  'UTF-8 with a mark': Buffer.from(`\uFEFF${TEXT}`),
  'UTF-16LE': utf16(TEXT),
  'UTF-16LE with a mark': utf16(`\uFEFF${TEXT}`),
  'UTF-16BE': utf16(TEXT).swap16(),
  'UTF-16BE with a mark': utf16(`\uFEFF${TEXT}`).swap16(),
  'Windows-1252': WINDOWS_1252,
};

async function decodeInChunks(bytes, size) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
  let text = '';
  for await (const part of decodeTextStream(chunks)) text += part;
  return text;
}

describe.each(Object.entries(ENCODED))('%s', (_name, bytes) => {
  test('is read whole', () => {
    expect(decodeText(bytes)).toBe(TEXT);
  });

  test('is read the same wherever a stream is cut', async () => {
    const long = Buffer.concat(Array(60).fill(bytes));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 3000 }), async (size) => {
        expect(await decodeInChunks(long, size)).toBe(TEXT.repeat(60));
      }),
      { seed: 4, numRuns: 15 },
    );
  });
});

test('a file joined from UTF-8 and Windows-1252 parts keeps the accents of both', () => {
  expect(decodeText(Buffer.concat([Buffer.from(TEXT), WINDOWS_1252]))).toBe(TEXT + TEXT);
});

test('a line too long to hold is cut between characters', async () => {
  const line = '€'.repeat(500_000);
  expect((await decodeInChunks(Buffer.from(line), 65_536)) === line).toBe(true);
});

test.each([
  ['an .xlsx workbook', '504b030414000600', /Save it as CSV/],
  ['an .xls workbook', 'd0cf11e0a1b11ae1', /Save it as CSV/],
  ['a gzip file', '1f8b0800', /compressed/],
  ['a picture', '89504e470d0a1a0a0000000d494844520000001000000010', /not text/],
])('%s is refused by name', (_name, hex, message) => {
  expect(() => decodeText(Buffer.from(hex, 'hex'))).toThrow(message);
});
