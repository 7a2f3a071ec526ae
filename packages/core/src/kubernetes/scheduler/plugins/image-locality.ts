import { memoize } from '../../../base/memoize.ts';
import { beforeEdits } from '../../../cluster/node-places.ts';
import type { Node } from '../../../model/records.ts';
import { MAX_SCORE, type Plugin, type Score } from '../plugin.ts';

const MIB = 2 ** 20;
/** Below this many bytes a node scores nothing. */
const LEAST = 23 * MIB;
const MOST_PER_CONTAINER = 1000 * MIB;

interface Image {
  readonly size: number;
  /** As indexes of `view.nodes`. */
  readonly nodes: number[];
}

const imagesOf = memoize((nodes: readonly Node[]): ReadonlyMap<number, Image> => {
  const images = new Map<number, Image>();
  for (const [place, node] of nodes.entries()) {
    node.images?.hashes.forEach((hash, index) => {
      const image = images.get(hash);
      if (!image) images.set(hash, { size: node.images?.sizes[index] ?? 0, nodes: [place] });
      else if (image.nodes.at(-1) !== place) image.nodes.push(place);
    });
  }
  return images;
});

/** 1 at the index of each node that has it. */
const holdersOf = memoize(({ nodes }: Image): Uint8Array => {
  const holders = new Uint8Array((nodes.at(-1) ?? 0) + 1);
  for (const index of nodes) holders[index] = 1;
  return holders;
});

/** Prefers nodes that have the pod's images. One that few nodes have counts for less, so as not to crowd them. */
const score: Score = {
  reads: { pod: ['images'] },
  weight: 1,
  prepare(pod, view) {
    const known = imagesOf(beforeEdits(view.nodes));
    const wanted = pod.images
      .flatMap((hash) => known.get(hash) ?? [])
      .map((image) => ({
        holders: holdersOf(image),
        bytes: Math.floor(image.size * (image.nodes.length / view.nodes.length)),
      }));
    if (wanted.length === 0) return undefined;
    const most = MOST_PER_CONTAINER * pod.images.length;
    return {
      score({ indexes }, scores) {
        let at = 0;
        for (const index of indexes) {
          let sum = 0;
          for (const { holders, bytes } of wanted) if (holders[index]) sum += bytes;
          const counted = Math.min(most, Math.max(LEAST, sum));
          scores[at++] = Math.floor((MAX_SCORE * (counted - LEAST)) / (most - LEAST));
        }
      },
    };
  },
};

export const imageLocality: Plugin = { name: 'ImageLocality', score };
