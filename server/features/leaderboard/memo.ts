export type Memo<Value> = (key: string, compute: () => Promise<Value>) => Promise<Value>;

/**
 * Remembers values for as long as `version` stays the same, and drops the oldest once their sizes add up to more
 * than `capacity`. Callers that ask together share one computation.
 */
export function createMemo<Value extends { length: number }>(
  capacity: number,
): (version: string) => Memo<Value> {
  let current: { version: string; memo: Memo<Value> } | undefined;
  return (version) => {
    if (version !== current?.version) current = { version, memo: boundedMemo(capacity) };
    return current.memo;
  };
}

function boundedMemo<Value extends { length: number }>(capacity: number): Memo<Value> {
  const values = new Map<string, Promise<Value>>();
  const sizes = new Map<string, number>();
  let held = 0;

  function hold(key: string, size: number) {
    sizes.set(key, size);
    held += size;
    for (const [oldest, freed] of sizes) {
      if (held <= capacity) break;
      values.delete(oldest);
      sizes.delete(oldest);
      held -= freed;
    }
  }

  return (key, compute) => {
    const known = values.get(key);
    if (known) return known;

    const value = compute();
    values.set(key, value);
    value.then(
      ({ length }) => hold(key, key.length + length),
      () => values.delete(key),
    );
    return value;
  };
}

/**
 * Lets callers share a read that has not begun yet: those who ask while one is under way all wait for the next.
 * So nobody is given what was read before they asked.
 */
export function sharedRead<Value>(read: () => Promise<Value>): () => Promise<Value> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<Value> | undefined;

  return () => {
    next ??= last.then(() => {
      next = undefined;
      return read();
    });
    last = next.catch(() => {});
    return next;
  };
}
