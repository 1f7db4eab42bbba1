import { LONGEST_LINE } from './parse-line.ts';

/**
 * Cuts text into lines at LF, CRLF or CR, however it comes in chunks. Of an overlong line it keeps just enough
 * for the parser to see that it is too long, so memory stays bounded.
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
