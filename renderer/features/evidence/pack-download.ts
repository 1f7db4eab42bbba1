import { useCallback, useEffect, useRef, useState } from 'react';
import { downloadPack, packFileName, type PackRequest } from '#contract/calls/evidence-pack.ts';
import type { Problem } from '#contract/problem.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { announceSaved } from '#renderer/shared/host/save-file.ts';
import { currentLanguage } from '#renderer/shared/language.ts';

export type PackState =
  | { status: 'idle' }
  /** The desktop app is asking where to save it. */
  | { status: 'asking' }
  | { status: 'arriving'; bytes: number }
  | { status: 'failed'; problem: Problem };

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** Leaving the screen cancels the download. */
export function usePackDownload(request: PackRequest) {
  const [state, setState] = useState<PackState>({ status: 'idle' });
  const running = useRef<string>(null);

  const cancel = useCallback(() => {
    if (running.current) void bridge.cancelDownload(running.current);
    else setState({ status: 'idle' });
  }, []);
  useEffect(() => cancel, [cancel]);

  async function start() {
    if (running.current) return;
    const id = (running.current = newId());
    setState((before) =>
      before.status === 'idle' ? { status: 'asking' } : { status: 'arriving', bytes: 0 },
    );
    const unsubscribe = bridge.subscribe((event) => {
      if (event.type === 'download' && event.id === id) setState({ status: 'arriving', bytes: event.bytes });
    });
    const { method, path } = downloadPack;
    const body = { ...request, language: currentLanguage() };
    const file = await bridge.saveDownload(id, packFileName(request), { method, path, body });
    unsubscribe();
    running.current = null;

    setState(file.status === 'failed' ? file : { status: 'idle' });
    if (file.status === 'saved') announceSaved(file, { canOpen: false });
  }

  return { state, start: () => void start(), cancel };
}
