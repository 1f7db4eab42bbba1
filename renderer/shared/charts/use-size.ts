import { useCallback, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Size } from './plot.ts';

/** An element's size, in time for the frame that lays it out. Mantine's hook gives it a frame later. */
export function useSize() {
  const [size, setSize] = useState<Size>();
  const ref = useCallback((element: HTMLDivElement | null) => {
    const observer = new ResizeObserver(([entry]) => flushSync(() => setSize(entry?.contentRect)));
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { ref, size };
}
