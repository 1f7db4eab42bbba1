import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeTextStream } from '#server/platform/imports/decode-stream.ts';
import { decodeText, encodingOf } from '#server/platform/imports/decode-text.ts';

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
    expect(decodeText(bytes, encodingOf(bytes))).toBe(TEXT);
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

test.each(['utf8', 'latin1'])('a first accent far down is read, in %s', async (encoding) => {
  // The fifth chunk of 65,536 bytes ends within the accent.
  const text = `${'x'.repeat(5 * 65_536 - 1)}é and more\n`;
  const bytes = Buffer.from(text, encoding);
  expect(decodeText(bytes, encodingOf(bytes)).slice(-12)).toBe(text.slice(-12));
  expect((await decodeInChunks(bytes, 65_536)) === text).toBe(true);
  expect(
    (await decodeInChunks(Buffer.from(`${'x'.repeat(500_000)}${text}`, encoding), 65_536)).slice(-12),
  ).toBe(text.slice(-12));
});

test('a character that two chunks share is kept', async () => {
  const line = `${'€'.repeat(30_000)}\n`.repeat(16);
  expect((await decodeInChunks(Buffer.from(line), 65_536)) === line).toBe(true);
});

test.each(['BM Hotels\ncode,name\n', 'code,name\r\nA,H\xf4tel\r\n\x1a', 'code,name\nA,B\x01C\n'])(
  '%j is text',
  (text) => {
    const bytes = Buffer.from(text, 'latin1');
    expect(decodeText(bytes, encodingOf(bytes))).toBe(text);
  },
);

test('a byte order mark settles it, whatever follows', () => {
  const damaged = Buffer.concat([Buffer.from(`\uFEFF${TEXT}`), Buffer.of(0xe9, 0x0a)]);
  expect(decodeText(damaged, encodingOf(damaged))).toBe(`${TEXT}\uFFFD\n`);
  const japanese = utf16('\uFEFF東京湾岸ホテル').swap16();
  expect(decodeText(japanese, encodingOf(japanese))).toBe('東京湾岸ホテル');
});

test.each([1, 1500, 65_536])(
  'a bad byte changes no other word of a stream, in chunks of %i',
  async (size) => {
    const line = Buffer.from('devname="FW-Hôtel 東京" msg="caf');
    const bytes = Buffer.concat(Array(50).fill(Buffer.concat([line, Buffer.from('\xc3"\n', 'latin1')])));
    expect(await decodeInChunks(bytes, size)).toBe('devname="FW-Hôtel 東京" msg="cafÃ"\n'.repeat(50));
  },
);

test('Windows-1252 that begins like a cut character of UTF-8 keeps its accents', async () => {
  expect(await decodeInChunks(Buffer.from('caf\xe9\x92s H\xf4tel', 'latin1'), 64)).toBe('café’s Hôtel');
});

test('a stream joined from UTF-8 and Windows-1252 parts keeps the accents of both', async () => {
  expect(await decodeInChunks(Buffer.concat([WINDOWS_1252, Buffer.from(TEXT)]), 64)).toBe(TEXT + TEXT);
});

test.each([
  ['a zip archive', '504b030414000600', /Save it as CSV/],
  ['an .xls workbook', 'd0cf11e0a1b11ae1', /Save it as CSV/],
  ['a gzip file', '1f8b0800', /compressed/],
  ['a picture', '89504e470d0a1a0a0000000d494844520000001000000010', /not text/],
])('%s is refused by name', (_name, hex, message) => {
  expect(() => encodingOf(Buffer.from(hex, 'hex'))).toThrow(message);
});
