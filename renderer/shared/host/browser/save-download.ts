import type { ApiRequest, SavedFile } from '#contract/bridge.ts';
import { DownloadFailure, readDownload, type Watching } from '#contract/download.ts';
import { download } from './download.ts';
import { fetchOwn, hostProblem, unreachable } from './send.ts';

/** Gathers the file as a blob, which a browser may keep on disk, and hands it over only when it is whole. */
export async function saveDownload(
  name: string,
  request: ApiRequest,
  watching: Watching,
): Promise<SavedFile> {
  const chunks = readDownload({
    ...watching,
    fetch: (signal) => fetchOwn(request, signal),
    describe: hostProblem,
    describeUnreachable: unreachable,
  });
  // `blob` replaces its stream's error with one of its own.
  let problem = hostProblem('download_not_kept');
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const next = await chunks.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      } catch (error) {
        if (error instanceof DownloadFailure) problem = error.problem;
        throw error;
      }
    },
  });

  try {
    download(name, await new Response(stream).blob());
    return { status: 'downloaded' };
  } catch {
    await chunks.return(undefined);
    return watching.cancelled.aborted ? { status: 'cancelled' } : { status: 'failed', problem };
  }
}
