// How the desktop app and the browser host read a file that may be large, and long in the making.
import { problem, type Problem, type ProblemValues } from './problem.ts';

/** A download takes as long as it needs, but a connection that brings nothing for this long is lost. */
export const LONGEST_SILENCE_MS = 120_000;

/** A fast connection brings thousands of chunks a second. */
const PROGRESS_EVERY_MS = 100;

/** `PK\5\6`, which begins the last 22 bytes of a zip that has no comment. */
const ZIP_END = { signature: [0x50, 0x4b, 5, 6], length: 22 };

export class DownloadFailure extends Error {
  readonly problem: Problem;

  constructor(cause: Problem) {
    super(cause.message);
    this.problem = cause;
  }
}

type Code = 'download_broke_off' | 'server_answer_unexpected' | 'server_timeout';

export interface Watching {
  cancelled: AbortSignal;
  onProgress: (bytes: number) => void;
}

interface Download extends Watching {
  fetch: (signal: AbortSignal) => Promise<Response>;
  describe: (code: Code, values?: ProblemValues) => Problem;
  describeUnreachable: (error: unknown) => Problem;
}

async function refusalIn(response: Response, { describe }: Download): Promise<Problem> {
  const body: unknown = await response.json().catch(() => null);
  return problem.safeParse(body).data ?? describe('server_answer_unexpected', { status: response.status });
}

/** A proxy's sign-in page also comes with a 200. */
const isFile = ({ ok, headers }: Response) =>
  ok && /^attachment\b/.test(headers.get('content-disposition') ?? '');

/** A proxy that speaks HTTP/1.0 to the server passes a cut connection on as a proper end. */
const isCutZip = ({ headers }: Response, tail: number[]) =>
  headers.get('content-type') === 'application/zip' &&
  ZIP_END.signature.some((byte, index) => tail[index] !== byte);

/** The file's chunks, fetched as they are asked for. Unless it is whole, this ends with a `DownloadFailure`. */
export async function* readDownload(download: Download): AsyncGenerator<Uint8Array> {
  const { cancelled, onProgress, describe } = download;
  const connection = new AbortController();

  async function waitFor<Result>(pending: Promise<Result>, explain: (error: unknown) => Problem) {
    const silence = setTimeout(() => connection.abort(), LONGEST_SILENCE_MS);
    try {
      return await pending;
    } catch (error) {
      const seconds = LONGEST_SILENCE_MS / 1000;
      throw new DownloadFailure(
        connection.signal.aborted ? describe('server_timeout', { seconds }) : explain(error),
      );
    } finally {
      clearTimeout(silence);
    }
  }
  const brokeOff = () => describe('download_broke_off');

  try {
    onProgress(0);
    const signal = AbortSignal.any([cancelled, connection.signal]);
    const response = await waitFor(download.fetch(signal), download.describeUnreachable);
    if (!isFile(response) || !response.body) {
      throw new DownloadFailure(await waitFor(refusalIn(response, download), brokeOff));
    }

    const reader = response.body
      .pipeThrough(new TransformStream<Uint8Array, Uint8Array>(), { signal })
      .getReader();
    let bytes = 0;
    let toldAt = -Infinity;
    let tail: number[] = [];
    for (;;) {
      const { value: chunk } = await waitFor(reader.read(), brokeOff);
      if (!chunk) break;
      tail = [...tail, ...chunk.subarray(-ZIP_END.length)].slice(-ZIP_END.length);
      bytes += chunk.length;
      if (performance.now() - toldAt >= PROGRESS_EVERY_MS) {
        toldAt = performance.now();
        onProgress(bytes);
      }
      yield chunk;
    }
    if (isCutZip(response, tail)) throw new DownloadFailure(brokeOff());
  } finally {
    // Tells the server, if it is the reader who gave up.
    connection.abort();
  }
}
