import { compareText } from '@taintmap/core';

/** The names that `aws eks update-kubeconfig` and `gcloud` give to contexts. The cluster's own name comes last. */
const GENERATED = [/^arn:aws[\w-]*:eks:([^:]+):(\d+):cluster\/(.+)$/, /^gke_([^_]+)_([^_]+)_([^_]+)$/];
const FITS_ANYWHERE = 20;
const LONG_PREFIX = 10;
const COLOURS = 10;

function partsOf(name: string): { readonly cluster: string; readonly places: readonly string[] } {
  const parts = GENERATED.flatMap((form) => form.exec(name)?.slice(1) ?? []);
  return { cluster: parts.at(-1) ?? name, places: parts.slice(0, -1) };
}

/** Leaves out the whole words with which a long name and all that resemble it begin. */
function withoutSharedStart(name: string, all: readonly string[]): string {
  const alike = all.filter((other) => other !== name && other.startsWith(name.slice(0, LONG_PREFIX)));
  if (name.length <= FITS_ANYWHERE || alike.length === 0) return name;
  const starts = [...name.matchAll(/[^a-z\d](?=.)/gi)].map(({ index }) => name.slice(0, index + 1));
  const shared = starts.findLast((start) => alike.every((other) => other.startsWith(start)));
  return shared ? `…${name.slice(shared.length)}` : name;
}

/** A source's name, with what tells it from the others at the front, where no narrow button cuts it off. */
export function shortName(name: string, names: readonly string[]): string {
  const { cluster, places } = partsOf(name);
  const others = names.filter((other) => other !== name).map(partsOf);
  const namesakes = others.filter((other) => other.cluster === cluster);
  const telling = places.filter((place, index) => namesakes.some((other) => other.places[index] !== place));
  const clusters = others.map((other) => other.cluster);
  return [withoutSharedStart(cluster, clusters), ...telling].join(' · ');
}

function preferredSlot(name: string): number {
  let hash = 0;
  for (const character of name) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return hash % COLOURS;
}

function stepsBetween(a: number, b: number): number {
  return Math.min(Math.abs(a - b), COLOURS - Math.abs(a - b));
}

/**
 * Each name's place on the colour wheel. It comes from the name, so it is the same in every tab, unless that is too
 * near a colour already given. Names that read alike sort together, so each keeps furthest from the one before it.
 * Files come last, so that opening one changes no context's colour.
 */
export function colourSlots(contexts: readonly string[], files: readonly string[]): Map<string, number> {
  const sorted = (names: readonly string[]): string[] =>
    names.toSorted((a, b) => compareText(partsOf(a).cluster, partsOf(b).cluster) || compareText(a, b));
  const slots = new Map<string, number>();
  for (const name of new Set([...sorted(contexts), ...sorted(files)])) {
    const given = [...slots.values()];
    const round = given.slice(given.length - (given.length % COLOURS));
    const room = (slot: number, from: readonly number[], enough: number): number =>
      Math.min(enough, ...from.map((other) => stepsBetween(slot, other)));
    const [best = 0] = Array.from({ length: COLOURS }, (_, step) => (preferredSlot(name) + step) % COLOURS)
      .filter((slot) => !round.includes(slot))
      .toSorted(
        (a, b) =>
          room(b, given.slice(-1), 3) - room(a, given.slice(-1), 3) || room(b, round, 2) - room(a, round, 2),
      );
    slots.set(name, best);
  }
  return slots;
}

/** Neighbours on the wheel also differ in lightness. */
export function colourOfSlot(slot: number): string {
  return `oklch(${slot % 2 === 0 ? 0.6 : 0.74} 0.16 ${20 + (slot * 360) / COLOURS})`;
}
