/** Remembers `derive` for each object, for as long as the object lives. Records and index groups never change. */
export function memoize<K extends object, V>(derive: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    const value = known.get(key);
    if (value !== undefined || known.has(key)) return value as V;
    const derived = derive(key);
    known.set(key, derived);
    return derived;
  };
}
