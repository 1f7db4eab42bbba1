import { LONGEST_LINE } from './parse-line.ts';

/**
 * Splits chunked text into lines at LF, CRLF or CR. An overlong line is truncated to just past the limit, so that
 * the parser still rejects it and memory stays bounded.
 */
export class LineSplitter {
  #unfinished = '';
  #endedWithReturn = false;

  push(chunk: string): string[] {
    if (chunk === '') return [];
    const text = this.#endedWithReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    this.#endedWithReturn = chunk.endsWith('\r');

    const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    lines[0] = this.#unfinished + (lines[0] ?? '');
    this.#unfinished = (lines.pop() ?? '').slice(0, LONGEST_LINE + 1);
    return lines;
  }

  end(): string[] {
    return this.#unfinished === '' ? [] : [this.#unfinished];
  }
}
