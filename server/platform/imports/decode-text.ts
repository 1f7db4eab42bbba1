import { isUtf8 } from 'node:buffer';
import { detectEncoding, SNIFFED_BYTES, type Encoding } from './encoding.ts';

const LINE_FEED = 0x0a;
/** A line that runs on past this is decoded in parts, so that memory stays bounded. */
const LONGEST_HELD_BYTES = 1024 * 1024;

interface Decoder {
  write(bytes: Uint8Array): string;
  end(): string;
}

/** A file's text, without its byte order mark. Refuses a file that is not text. */
export function decodeText(bytes: Uint8Array): string {
  const decoder = createDecoder(detectEncoding(bytes));
  return decoder.write(bytes) + decoder.end();
}

/** The same for a stream. Where the chunks are cut makes no difference to the text. */
export async function* decodeTextStream(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<string> {
  let start = Buffer.alloc(0);
  let decoder: Decoder | undefined;
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.write(chunk);
      continue;
    }
    start = Buffer.concat([start, chunk]);
    if (start.length < SNIFFED_BYTES) continue;
    decoder = createDecoder(detectEncoding(start));
    yield decoder.write(start);
  }
  yield decoder ? decoder.end() : decodeText(start);
}

function createDecoder(encoding: Encoding): Decoder {
  const decoder = encoding === '8-bit' ? createLineDecoder() : createUtf16Decoder(encoding);
  // Concatenated files have byte order marks in the middle too.
  const withoutMarks = (text: string) => text.replaceAll('\uFEFF', '');
  return { write: (bytes) => withoutMarks(decoder.write(bytes)), end: () => withoutMarks(decoder.end()) };
}

function createUtf16Decoder(encoding: 'utf-16le' | 'utf-16be'): Decoder {
  const decoder = new TextDecoder(encoding);
  return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
}

/** Holds back an unfinished line, since the choice of encoding is made a line at a time. */
function createLineDecoder(): Decoder {
  let held = Buffer.alloc(0);
  return {
    write(bytes) {
      const all = Buffer.concat([held, bytes]);
      const lineEnd = all.lastIndexOf(LINE_FEED) + 1;
      const cut = all.length - lineEnd > LONGEST_HELD_BYTES ? lastCharacterStart(all) : lineEnd;
      held = all.subarray(cut);
      return decodeLines(all.subarray(0, cut));
    },
    end: () => decodeLines(held),
  };
}

/** A UTF-8 character is one leading byte and up to three of the form 10xxxxxx. */
function lastCharacterStart(bytes: Buffer) {
  const tail = bytes.subarray(-4);
  const leading = tail.findLastIndex((byte) => (byte & 0xc0) !== 0x80);
  return leading === -1 ? bytes.length : bytes.length - tail.length + leading;
}

const windows1252 = new TextDecoder('windows-1252');

function decodeLines(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();

  let text = '';
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    // Without `stream`, some Node releases take a Latin-1 shortcut that loses € ’ œ and their neighbours.
    text += isUtf8(line) ? line.toString() : windows1252.decode(line, { stream: true });
    start = end;
  }
  return text;
}
