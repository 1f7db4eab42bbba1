import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FILE_LIMITS, readLog } from '#server/connectors/fortinet/parser/read-log.ts';

const settings = { timeZone: 'UTC', now: new Date('2026-03-10T12:00:00Z') };

async function read(chunks, limits = {}) {
  const lines = [];
  for await (const batch of readLog(chunks, settings, { ...FILE_LIMITS, ...limits })) {
    lines.push(...batch.map(({ number, result }) => [number, result.code ?? result.message]));
  }
  return lines;
}

const line = (message) => `date=2026-03-04 time=10:20:30 devid=FGT60FTEST000001 level=error msg="${message}"`;
const TEXT = ['Exported logs', '', line('Accès refusé'), ',,,', line('Hôtel'.repeat(300))].join('\n');
const EXPECTED = [
  [1, 'fortinet_line_not_a_log'],
  [3, 'Accès refusé'],
  [5, 'Hôtel'.repeat(300)],
];

const CRLF = `${TEXT.replaceAll('\n', '\r\n')}\r\n`;
const FILES = {
  'UTF-8': Buffer.from(TEXT),
  'a byte order mark and CRLF': Buffer.from(`\uFEFF${CRLF}`),
  'CR alone': Buffer.from(TEXT.replaceAll('\n', '\r')),
  'UTF-16': Buffer.from(`\uFEFF${CRLF}`, 'utf16le'),
  'UTF-16, big-endian': Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(),
  'Windows-1252': Buffer.from(CRLF, 'latin1'),
  gzip: gzipSync(TEXT),
  'two gzip files joined': Buffer.concat([gzipSync(TEXT.slice(0, 40)), gzipSync(TEXT.slice(40))]),
};

test.each(Object.entries(FILES))('a file in %s reads the same wherever it is cut', async (_, bytes) => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 64 }), async (size) => {
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
      );
      expect(await read(chunks)).toEqual(EXPECTED);
    }),
    { seed: 7, numRuns: 10, examples: [[1]] },
  );
});

test('an empty file has no lines', async () => {
  expect(await read([])).toEqual([]);
});

test('an endless line is reported once, and the next is read', async () => {
  const chunks = [...Array(64).fill(Buffer.alloc(65_536, 'x')), Buffer.from(`\n${line('next')}`)];
  expect(await read(chunks)).toEqual([
    [1, 'fortinet_line_too_long'],
    [2, 'next'],
  ]);
});

test('a gzip file that is cut off or altered is refused', async () => {
  const altered = Buffer.from(FILES.gzip);
  altered[altered.length - 6] ^= 1;
  await expect(read([FILES.gzip.subarray(0, -10)])).rejects.toThrow('damaged or incomplete');
  await expect(read([altered])).rejects.toThrow('damaged or incomplete');
});

test('reading stops at a limit, without unpacking the rest', async () => {
  const member = gzipSync(`${line('again')}\n`.repeat(1000));
  const endless = function* () {
    for (;;) yield member;
  };
  await expect(read(endless(), { unpackedBytes: 1024 * 1024 })).rejects.toThrow('more than 1 MB');
  await expect(read(endless(), { lines: 2000 })).rejects.toThrow('more than 2,000 lines');
});
