import { text, type Shape } from './shape.ts';

/** Two 32-bit hashes, cut to the 52 bits that a number holds. Snapshots store it, so it must never change. */
function hashOf(name: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < name.length; index++) {
    const code = name.charCodeAt(index);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(((low << 5) | (low >>> 27)) ^ code, 0x85ebca6b);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** Scoring only asks whether two images are the same, so a name is kept as a hash. A snapshot holds the hash. */
function hashed(normalize: (name: string) => string): Shape<number> {
  const read = (value: unknown): number | undefined => {
    if (typeof value === 'number') return value;
    const name = text.read(value);
    return name === undefined ? undefined : hashOf(normalize(name));
  };
  return { type: 'text', read };
}

export const nodeImageName = hashed((name) => name);

/** The scheduler adds a missing tag, but no registry. */
export const containerImage = hashed((name) =>
  name.lastIndexOf(':') <= name.lastIndexOf('/') ? `${name}:latest` : name,
);
