import type { View } from '@taintmap/core';
import type { Person } from '@taintmap/sources';

export interface Candidate {
  readonly name: string;
  readonly words: readonly string[];
  /** People come to ask about a Pending pod, and have no use for an empty namespace. */
  readonly holds: keyof typeof INTEREST;
}

export interface Guess {
  readonly name: string;
  /** Worth a review ahead of everyone's scans. */
  readonly isLikely: boolean;
}

const INTEREST = { nothing: 0, pods: 0.001, pending: 0.03 };
/** A word that at most twenty namespaces have. */
const LIKELY = 1 / 20;
const SERVICE_ACCOUNT = /^system:serviceaccount:([^:]+):(.+)$/;

/** `Team-007` and `team7` have the same words. */
function wordsOf(name: string): string[] {
  return [...new Set(name.toLowerCase().match(/[a-z]+|[1-9]\d*|0(?!\d)/g))];
}

export function candidateOf(name: string, holds: Candidate['holds']): Candidate {
  return { name, words: wordsOf(name), holds };
}

export function candidatesIn(view: View): Candidate[] {
  const found = new Map<string, Candidate['holds']>();
  for (const { name } of view.all('Namespace').values()) found.set(name, 'nothing');
  for (const { namespace } of view.controllers.values()) found.set(namespace, 'pods');
  for (const [, [pod]] of view.podIndexes.byOwner.entries()) if (pod) found.set(pod.namespace, 'pods');
  for (const { namespace } of view.pendingPods) found.set(namespace, 'pending');
  return [...found].map(([name, holds]) => candidateOf(name, holds));
}

/** Those that say something about a person, which Kubernetes' own do not. */
export function ownGroupsOf({ groups }: Person): string[] {
  return groups.filter((group) => !group.startsWith('system:'));
}

/**
 * Likeliest first: a ServiceAccount's own namespace and what `peersHold`, then names that share a word with the
 * person, their groups or what they are `granted`. The rarer the word, the more it counts.
 */
export function likeliestFirst(
  candidates: readonly Candidate[],
  person: Person,
  granted: Iterable<string>,
  peersHold: ReadonlySet<string>,
): Guess[] {
  const [, home, account = person.username] = SERVICE_ACCOUNT.exec(person.username) ?? [];
  // Without the issuer's address before it, or an email's domain after it.
  const user = account.replace(/^.*#|@.*$/g, '');
  const known = new Set([user, home ?? '', ...ownGroupsOf(person), ...granted].flatMap(wordsOf));
  const counts = new Map<string, number>();
  for (const { words } of candidates)
    for (const word of words) if (known.has(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const scoreOf = ({ name, words, holds }: Candidate): number =>
    (name === home ? 10 : 0) +
    (peersHold.has(name) ? 1 : 0) +
    words.reduce((sum, word) => sum + 1 / (counts.get(word) ?? Infinity), INTEREST[holds]);
  return candidates
    .map((candidate) => ({ name: candidate.name, score: scoreOf(candidate) }))
    .toSorted((a, b) => b.score - a.score)
    .map(({ name, score }) => ({ name, isLikely: score >= LIKELY }));
}
