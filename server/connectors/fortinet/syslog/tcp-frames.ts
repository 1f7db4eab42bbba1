import { LONGEST_LINE } from '../parser/parse-line.ts';

/** In bytes. The rest of a longer frame is skipped. */
const LONGEST_FRAME = LONGEST_LINE;

/** A relay's line may begin with a digit too, as in `2026-03-04T…`, so the space after the length is needed. */
const LENGTH = /^([1-9]\d{0,8}) /;
const UNFINISHED_LENGTH = /^[1-9]\d{0,8}$/;
const LONGEST_LENGTH = 10;

const LINE_FEED = 0x0a;
const BETWEEN_FRAMES = new Set([0x00, LINE_FEED, 0x0d]);

export type Frame = Buffer | 'too-long';

/**
 * Cuts a syslog connection into messages. RFC 6587 has two framings: a message follows its length in bytes,
 * as FortiGate sends it, or ends with a line feed, as most relays do. Each frame shows which it is.
 */
export class TcpFrames {
  #held: Buffer = Buffer.alloc(0);
  /** What is left of an overlong frame: a number of bytes, or all up to the next line feed. */
  #skipping: number | 'line' = 0;

  push(chunk: Buffer): Frame[] {
    this.#held = Buffer.concat([this.#held, chunk]);
    const frames: Frame[] = [];
    for (let frame = this.#next(); frame; frame = this.#next()) frames.push(frame);
    return frames;
  }

  /** The last line needs no line feed, but a frame shorter than its length was cut off. */
  end(): Buffer | 'cut-off' | undefined {
    if (this.#held.length === 0) return undefined;
    return LENGTH.test(this.#start()) ? 'cut-off' : this.#take(this.#held.length);
  }

  #next(): Frame | undefined {
    this.#skip();
    const start = this.#start();
    if (start === '' || UNFINISHED_LENGTH.test(start)) return undefined;

    const length = LENGTH.exec(start);
    return length ? this.#counted(length[0].length, Number(length[1])) : this.#line();
  }

  #counted(headerBytes: number, length: number): Frame | undefined {
    if (length > LONGEST_FRAME) {
      this.#skipping = headerBytes + length;
      return 'too-long';
    }
    if (this.#held.length < headerBytes + length) return undefined;
    return this.#take(headerBytes + length).subarray(headerBytes);
  }

  #line(): Frame | undefined {
    const end = this.#held.indexOf(LINE_FEED);
    if ((end === -1 ? this.#held.length : end) > LONGEST_FRAME) {
      this.#skipping = 'line';
      return 'too-long';
    }
    return end === -1 ? undefined : this.#take(end);
  }

  #skip() {
    if (this.#skipping === 'line') {
      const end = this.#held.indexOf(LINE_FEED);
      this.#take(end === -1 ? this.#held.length : end);
      if (end !== -1) this.#skipping = 0;
    } else {
      this.#skipping -= this.#take(this.#skipping).length;
    }
    const first = this.#held.findIndex((byte) => !BETWEEN_FRAMES.has(byte));
    this.#take(first === -1 ? this.#held.length : first);
  }

  #start() {
    return this.#held.toString('latin1', 0, LONGEST_LENGTH);
  }

  #take(length: number) {
    const taken = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(length);
    return taken;
  }
}
