import { afterEach, describe, expect, it, vi } from 'vitest';
import { LONGEST_SILENCE_MS, readDownload } from '#contract/download.ts';

const ZIP = { 'content-type': 'application/zip', 'content-disposition': 'attachment; filename="a.zip"' };
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

afterEach(() => void vi.useRealTimers());

/** `ended` gives the bytes, or the problem that it failed with. */
function start(answer: () => Response | Promise<Response>) {
  const cancel = new AbortController();
  const seen = { progress: [], signal: undefined };
  const chunks = readDownload({
    fetch: async (signal) => ((seen.signal = signal), answer()),
    cancelled: cancel.signal,
    onProgress: (bytes) => seen.progress.push(bytes),
    describe: (code, values) => ({ code, message: '', values }),
    describeUnreachable: () => ({ code: 'server_unreachable', message: '' }),
  });
  async function gather() {
    const bytes = [];
    for await (const chunk of chunks) bytes.push(...chunk);
    return bytes;
  }
  return { seen, cancel, ended: gather().catch((error) => error.problem) };
}

function startFed() {
  let feed;
  const body = new ReadableStream({ start: (controller) => void (feed = controller) });
  return { feed, ...start(() => new Response(body, { headers: ZIP })) };
}

describe('a download', () => {
  it('takes as long as it needs while bytes come, and says how many have', async () => {
    vi.useFakeTimers();
    const { feed, seen, ended } = startFed();
    for (const part of [EMPTY_ZIP.slice(0, 2), EMPTY_ZIP.slice(2, 12), EMPTY_ZIP.slice(12)]) {
      await vi.advanceTimersByTimeAsync(LONGEST_SILENCE_MS - 1);
      feed.enqueue(part);
      await vi.advanceTimersByTimeAsync(0);
    }
    feed.close();
    expect(await ended).toEqual([...EMPTY_ZIP]);
    expect(seen.progress).toEqual([0, 2, 12, 22]);
  });

  it('gives up on a silent connection, and closes it', async () => {
    vi.useFakeTimers();
    const { seen, ended } = startFed();
    await vi.advanceTimersByTimeAsync(LONGEST_SILENCE_MS);
    expect(await ended).toMatchObject({ code: 'server_timeout', values: { seconds: 120 } });
    expect(seen.signal.aborted).toBe(true);
  });

  it.each([
    ['its connection is cut', ({ feed }) => feed.error(new Error('reset'))],
    ['a proxy ends it early as if it were whole', ({ feed }) => feed.close()],
    ['it is cancelled', ({ cancel }) => cancel.abort()],
  ])('fails when %s', async (_, interrupt) => {
    const download = startFed();
    download.feed.enqueue(EMPTY_ZIP.slice(0, 3));
    await vi.waitUntil(() => download.seen.progress.includes(3), { interval: 1 });
    interrupt(download);
    expect(await download.ended).toMatchObject({ code: 'download_broke_off' });
  });

  it.each([
    [
      'pack_busy',
      () => Response.json({ success: false, code: 'pack_busy', message: 'Busy' }, { status: 429 }),
    ],
    ['server_answer_unexpected', () => new Response('<p>Sign in to the Wi-Fi</p>')],
    ['server_unreachable', () => Promise.reject(new Error('refused'))],
  ])('takes nothing else for a file, and says %s', async (code, answer) => {
    expect(await start(answer).ended).toMatchObject({ code });
  });
});
