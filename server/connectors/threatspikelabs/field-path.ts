/** What a dotted path such as `detection.kind` leads to. The empty path is the value itself. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const name of path.split('.').filter(Boolean)) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, name)) return undefined;
    value = Reflect.get(value, name);
  }
  return value;
}
