const MOST_ENTRIES = 200;

export type Memo<Value> = (key: string, compute: () => Promise<Value>) => Promise<Value>;

/** Remembers answers for as long as `version` stays the same. Callers that ask together share one computation. */
export function createMemo<Value>(): (version: string) => Memo<Value> {
  let current = { version: '', values: new Map<string, Promise<Value>>() };

  return (version) => {
    if (version !== current.version || current.values.size >= MOST_ENTRIES) {
      current = { version, values: new Map() };
    }
    const { values } = current;
    return (key, compute) => {
      const known = values.get(key);
      if (known) return known;

      const value = compute();
      values.set(key, value);
      value.catch(() => values.delete(key));
      return value;
    };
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
