const HUES = [265, 195, 330, 145, 55, 295, 230, 105, 15, 170];

/** From the name alone, so that a cluster has the same colour in every tab and for every colleague. */
export function sourceColour(name: string): string {
  let hash = 0;
  for (const character of name) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  const hue = (HUES[hash % HUES.length] ?? 0) + ((hash >>> 8) % 15);
  return `oklch(0.66 0.16 ${hue})`;
}
