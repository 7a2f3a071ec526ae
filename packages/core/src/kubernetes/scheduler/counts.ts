/** Adds to a key's count, and returns the sum. A key whose count is zero is left out. */
export function addCount<K>(counts: Map<K, number>, key: K, amount: number): number {
  const sum = (counts.get(key) ?? 0) + amount;
  if (sum === 0) counts.delete(key);
  else counts.set(key, sum);
  return sum;
}
