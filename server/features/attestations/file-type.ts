// What an upload is, by its content. Signature libraries know too few of HEIC's brands, no PDF with bytes before its
// header, and nothing of a file that was cut short. No I/O.
import { FILE_TYPES, type FileType } from '#contract/calls/attestations.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

interface Format {
  /** The first is given to a file that has none of them. */
  extensions: [string, ...string[]];
  /** `head` is the file's first kilobyte, a character a byte. */
  begins(head: string): boolean;
  /** Anything may follow the end: phones append a video or a depth map, and scanners pad. */
  isWhole(bytes: Buffer): boolean;
}

const HEAD_BYTES = 1024;

const JPEG = { marker: 0xff, scan: 0xda, end: Buffer.from([0xff, 0xd9]) };

/** Skips the segments before the picture, since the thumbnail in one of them has an end of its own. */
function isWholeJpeg(bytes: Buffer): boolean {
  let at = bytes.indexOf(JPEG.marker, 2);
  while (at !== -1 && at + 4 <= bytes.length) {
    const kind = bytes[at + 1];
    if (kind === JPEG.scan) return bytes.includes(JPEG.end, at);
    at = kind === JPEG.marker ? at + 1 : bytes.indexOf(JPEG.marker, at + 2 + bytes.readUInt16BE(at + 2));
  }
  return false;
}

/** The first box lists the file's brands. That of HEVC pictures need not be the first of them. */
function beginsHeic(head: string): boolean {
  if (head.slice(4, 8) !== 'ftyp') return false;
  const box = head.slice(8, Buffer.from(head, 'latin1').readUInt32BE());
  return /^(?:.{4})*he(?:i[cxms]|v[cx])/s.test(box);
}

/** It has its description and all of its data. A length of 0 runs to the end, and one of 1 is followed by the real one. */
function isWholeHeic(bytes: Buffer): boolean {
  const missing = new Set(['meta', 'mdat']);
  for (let at = 0; missing.size > 0 && at + 16 <= bytes.length;) {
    const short = bytes.readUInt32BE(at) || bytes.length - at;
    const length = short === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : short;
    if (length < 8 || at + length > bytes.length) break;
    missing.delete(bytes.toString('latin1', at + 4, at + 8));
    at += length;
  }
  return missing.size === 0;
}

const FORMATS: Record<FileType, Format> = {
  'image/jpeg': {
    extensions: ['jpg', 'jpeg'],
    begins: (head) => head.startsWith('\xFF\xD8\xFF'),
    isWhole: isWholeJpeg,
  },
  'image/png': {
    extensions: ['png'],
    begins: (head) => head.startsWith('\x89PNG\r\n\x1A\n'),
    isWhole: (bytes) => bytes.includes('IDAT') && bytes.includes('\0\0\0\0IEND'),
  },
  'image/webp': {
    extensions: ['webp'],
    begins: (head) => /^RIFF.{4}WEBPVP8/s.test(head),
    isWhole: (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length,
  },
  'image/heic': { extensions: ['heic', 'heif'], begins: beginsHeic, isWhole: isWholeHeic },
  'application/pdf': {
    extensions: ['pdf'],
    // Readers look this far for the header. An archive, a program or a page that holds one is still no PDF.
    begins: (head) => /^(?!PK|MZ)[^<]*%PDF-\d/.test(head),
    isWhole: (bytes) => bytes.includes('%%EOF'),
  },
};

export function fileTypeOf(bytes: Buffer, name: string): FileType {
  if (bytes.length === 0) throw new Refusal(400, 'attestation_file_empty', { name });
  const head = bytes.toString('latin1', 0, HEAD_BYTES);
  const type = FILE_TYPES.find((each) => FORMATS[each].begins(head));
  if (!type) throw new Refusal(400, 'attestation_file_type', { name });
  if (!FORMATS[type].isWhole(bytes)) throw new Refusal(400, 'attestation_file_cut', { name });
  return type;
}

/** In bytes, so that it fits any file system with room for a prefix. */
const LONGEST_STEM = 150;
/** What Windows forbids, and what is unseen or reverses the text around it. */
const UNFIT = /[<>:"|?*\p{C}\p{Zl}\p{Zp}]/gu;
const EXTENSIONS = Object.values(FORMATS).flatMap(({ extensions }) => extensions);

/** A name that is safe to save, and whose extension tells the truth: phones convert a photo and keep its name. */
export function fileNameOf(sent: string, type: FileType): string {
  const name = (sent.split(/[/\\]/).at(-1) ?? '').normalize('NFC').replaceAll(UNFIT, '_');
  const [, stem = name, extension = ''] = /^(.*)\.(\w+)$/.exec(name) ?? [];
  const { extensions } = FORMATS[type];
  const kept = (EXTENSIONS.includes(extension.toLowerCase()) ? stem : name).replace(/^[.\s]+/, '');
  const { read } = new TextEncoder().encodeInto(kept, new Uint8Array(LONGEST_STEM));
  const ending = extensions.includes(extension.toLowerCase()) ? extension : extensions[0];
  return `${kept.slice(0, read).trim() || 'file'}.${ending}`;
}
