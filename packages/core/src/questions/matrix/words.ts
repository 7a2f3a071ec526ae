import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { shownWorkloads, type Workload } from '../../cluster/workloads.ts';
import type { Node, Pod } from '../../model/records.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { poolOf } from '../../providers/pools/pools.ts';
import type { RowFilter } from './spec.ts';

/** The words of a search, by what they filter. */
export interface Words {
  readonly rows: readonly string[];
  readonly nodes: readonly string[];
}

const WORKLOADS_A_STEP = 256;

export function wordsOf(text = ''): string[] {
  return text.toLowerCase().split(/\s+/).filter(Boolean);
}

/** One string is searched far sooner than the pods that it names. */
const namesOf = memoize((pods: readonly Pod[]) => pods.map(({ name }) => name).join(' '));

/** Undefined when neither the workload nor any of the pods matches. */
export function matchingPods(
  words: readonly string[],
  workload: Workload,
  pods: readonly Pod[],
): typeof pods | undefined {
  const key = workload.key.toLowerCase();
  const rest = words.filter((word) => !key.includes(word));
  if (rest.length === 0) return pods;
  const prefix = rest.some((word) => word.includes('/')) ? `pod/${workload.namespace}/` : '';
  if (!prefix && !rest.every((word) => namesOf(pods).includes(word))) return undefined;
  const found = pods.filter(({ name }) => rest.every((word) => (prefix + name).includes(word)));
  return found.length > 0 ? found : undefined;
}

const ownText = memoize((node: Node) => [node.name, ...node.taints.map(formatTaint)].join(' ').toLowerCase());

/** Whether each word is in the node's name, its pool's or one of its taints. */
export function matchesNode(view: View, words: readonly string[], node: Node): boolean {
  return words.every(
    (word) => ownText(node).includes(word) || poolOf(view, node)?.name.toLowerCase().includes(word),
  );
}

function* namesSomeRow(view: View, word: string): Question<boolean> {
  for (const [position, workload] of shownWorkloads(view).entries()) {
    if (position % WORKLOADS_A_STEP === 0) yield;
    if ([[], ...workload.podGroups].some((pods) => matchingPods([word], workload, pods))) return true;
  }
  return false;
}

export function* splitWords(view: View, { text, textIn = 'workloads' }: RowFilter): Question<Words> {
  const [rows, nodes]: [string[], string[]] = [[], []];
  for (const word of wordsOf(text)) {
    const namesNode = textIn !== 'workloads' && view.nodes.some((node) => matchesNode(view, [word], node));
    const isForNodes = namesNode && (textIn === 'nodes' || !(yield* namesSomeRow(view, word)));
    (isForNodes ? nodes : rows).push(word);
  }
  return { rows, nodes };
}
