/** Four times the nodes of the largest cluster. Names of nodes that are gone are forgotten with the rest. */
const MOST_NAMES = 20_000;

const names = new Map<string, string>();

/** One string for a node's name and for all its pods, so that a lookup by name seldom has to read the text. */
export function sharedName<T extends string | undefined>(name: T): T {
  if (name === undefined) return name;
  const known = names.get(name);
  if (known !== undefined) return known as T;
  if (names.size === MOST_NAMES) names.clear();
  names.set(name, name);
  return name;
}
