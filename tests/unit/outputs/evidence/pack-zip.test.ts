import { randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { attachmentPath } from '#server/outputs/evidence/files/attachment-paths.ts';
import { zipOf } from '#server/outputs/evidence/pack/zip.ts';

const MADE_AT = new Date('2026-04-02T10:00:00Z');

async function* each(...items) {
  yield* items;
}

async function gather(zip, into = []) {
  for await (const chunk of zip) into.push(chunk);
  return Buffer.concat(into);
}

describe('a streamed zip', () => {
  it('holds its entries in order, with their checksums, whether deflated or not', async () => {
    const [text, photo] = [Buffer.from('a,b\r\n'.repeat(9000)), randomBytes(100_000)];
    const entries = each(
      { path: 'list.csv', chunks: each(text.subarray(0, 7), Buffer.alloc(0), text.subarray(7)) },
      { path: 'empty.csv', chunks: each() },
      { path: 'folder/photo.jpg', chunks: each(photo), isCompressed: true },
    );
    const zip = await gather(zipOf(entries, MADE_AT));

    const unzipped = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, crc32(bytes)]);
    expect(unzipped).toEqual([
      ['list.csv', crc32(text)],
      ['empty.csv', 0],
      ['folder/photo.jpg', crc32(photo)],
    ]);
    const firstInDirectory = zip.indexOf('PK\u0001\u0002', zip.length - 300);
    expect(zip.readUInt32LE(firstInDirectory + 16)).toBe(crc32(text));
  });

  it('makes little more than is read, and stops when its reader does', async () => {
    const source = { made: 0, isClosed: false };
    async function* endless() {
      try {
        for (;;) yield randomBytes(++source.made && 65_536);
      } finally {
        source.isClosed = true;
      }
    }

    let read = 0;
    for await (const chunk of zipOf(each({ path: 'endless', chunks: endless() }), MADE_AT)) {
      if ((read += chunk.length) > 20 * 65_536) break;
    }
    await vi.waitUntil(() => source.isClosed);
    expect(source.made).toBeLessThan(26);
  });

  it('is no zip at all after a failure', async () => {
    async function* failing() {
      yield Buffer.from('half');
      throw new Error('The database went away');
    }
    const entries = each(
      { path: 'whole', chunks: each(Buffer.from('whole')) },
      { path: 'cut', chunks: failing() },
    );
    const sent = [];
    await expect(gather(zipOf(entries, MADE_AT), sent)).rejects.toThrow('The database went away');
    expect(() => unzipSync(Buffer.concat(sent))).toThrow('invalid zip data');
  });
});

describe("an attachment's path", () => {
  it.each([
    ['Réception (1).JPEG', 'attestations/7-PAR-Reception-1.jpg'],
    ['..\\..\\con', 'attestations/7-PAR-con.jpg'],
    ['端末.exe', 'attestations/7-PAR.jpg'],
  ])('of %s is %s', (name, path) => {
    expect(attachmentPath({ id: 7, hotelCode: 'PAR', name, extension: 'jpg' })).toBe(path);
  });

  it('is short and plain whatever the name and the code, and begins with the id that makes it distinct', () => {
    const anyText = fc.string({ unit: 'binary', maxLength: 300 });
    fc.assert(
      fc.property(anyText, anyText, (hotelCode, name) => {
        expect(attachmentPath({ id: 12, hotelCode, name, extension: 'pdf' })).toMatch(
          /^attestations\/12(?:-[\w-]{1,81})?\.pdf$/,
        );
      }),
      { seed: 1 },
    );
  });
});
