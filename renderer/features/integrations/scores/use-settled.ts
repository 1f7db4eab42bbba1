import { useDebouncedValue } from '@mantine/hooks';

const TYPING_PAUSE_MS = 150;

/** An edit as it was at the last pause in typing, and whether it has changed since. */
export function useSettled<Edit>(edit: Edit) {
  // Debounced as text, since the object is a new one at every render.
  const wanted = JSON.stringify(edit);
  const [asked] = useDebouncedValue(wanted, TYPING_PAUSE_MS);
  return { settled: JSON.parse(asked) as Edit, isBehind: asked !== wanted };
}
