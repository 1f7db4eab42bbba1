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
