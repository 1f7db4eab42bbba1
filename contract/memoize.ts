const MOST_CACHED = 10_000;

/** For a slow function that is asked about the same few keys again and again. An undefined answer is not kept. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size === MOST_CACHED) known.clear();
      known.set(key, (value = compute(key)));
    }
    return value;
  };
}
