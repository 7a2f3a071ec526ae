import {
  evictionDelay,
  formatTaint,
  taintId,
  firstOf,
  type Node,
  type Taint,
  type View,
  type FirstOf,
} from '@taintmap/core';
import { taintDifference, type NodeState } from '@taintmap/core/plan';
import { durabilityOf } from '@taintmap/core/pools';
import type { RecordedNode } from '../history/entry.ts';
import type { FoundEntry } from '../history/history.ts';
import { laterEditOf } from '../history/later-edits.ts';
import { CORDON } from '../history/slots.ts';
import type { Source } from '../source.ts';

/** For this long after a write, the watch may not have brought it yet. */
const WATCH_LAG_MS = 10_000;
const MOST_FRESH_READS = 20;
const MOST_LISTED = 200;
const ELSEWHERE = 'That was done outside this history, by a controller or a person.';
const STATES = ['waiting', 'terminating', 'spared', 'gone'] as const;

type PodState = (typeof STATES)[number];

interface Reversal {
  readonly node: string;
  readonly message: string;
}

interface WatchedPod {
  readonly namespace: string;
  readonly name: string;
  readonly node: string;
  readonly state: PodState;
  readonly due: number;
}

export interface SinceEdit {
  readonly reverted: FirstOf<Reversal>;
  readonly evictions: Readonly<Record<PodState, number>> & { readonly pods: FirstOf<WatchedPod> };
}

/** The parts of our change that the node no longer shows. */
function reversalsOn(
  view: View,
  entry: FoundEntry,
  node: Node,
  { before, after }: RecordedNode,
  now: NodeState,
): Reversal[] {
  const { added, removed } = taintDifference(before.taints, after.taints);
  const held = (taint: Taint): Taint | undefined =>
    now.taints.find((other) => taintId(other) === taintId(taint));
  const ours = (slot: string): string | undefined => {
    const id = laterEditOf(entry, { ...now, name: node.name, uid: node.uid }, slot);
    return id && `Edit ${id} did that.`;
  };
  const cause = (action: 'add' | 'remove', taint: Taint): string => {
    const { reverted, detail } = durabilityOf(view, { ...node, taints: before.taints }, action, taint);
    return ours(taintId(taint)) ?? (reverted ? detail : ELSEWHERE);
  };
  const messages: string[] = [];
  for (const taint of added) {
    const found = held(taint);
    if (found && formatTaint(found) === formatTaint(taint)) continue;
    const fate = found ? `was changed to ${formatTaint(found)}` : 'was taken off again';
    messages.push(`${formatTaint(taint)} ${fate}. ${cause('add', taint)}`);
  }
  for (const taint of removed)
    if (held(taint) && !added.some((other) => taintId(other) === taintId(taint)))
      messages.push(`${formatTaint(taint)} was put back. ${cause('remove', taint)}`);
  if (before.unschedulable !== after.unschedulable && now.unschedulable !== after.unschedulable)
    messages.push(
      `The node was ${now.unschedulable ? 'cordoned' : 'uncordoned'} again. ${ours(CORDON) ?? ELSEWHERE}`,
    );
  return messages.map((message) => ({ node: node.name, message }));
}

function isRecent({ write }: RecordedNode): boolean {
  return write !== undefined && Date.now() - Date.parse(write.time) < WATCH_LAG_MS;
}

async function reversalsOf(source: Source, view: View, entry: FoundEntry): Promise<Reversal[]> {
  let reads = 0;
  const check = async (recorded: RecordedNode): Promise<Reversal[]> => {
    const node = view.node(recorded.name);
    if (node?.uid !== recorded.uid) return [];
    const seen = reversalsOn(view, entry, node, recorded, node);
    if (seen.length === 0 || !isRecent(recorded)) return seen;
    // A node that looks as it did before may only be late, so the API server is asked.
    const fresh =
      reads++ < MOST_FRESH_READS ? await source.writer?.read(node.name).catch(() => undefined) : undefined;
    return fresh?.uid === node.uid ? reversalsOn(view, entry, node, recorded, fresh) : [];
  };
  const changed = entry.results.filter(({ status }) => status === 'changed');
  return (await Promise.all(changed.map(check))).flat();
}

function watchedPods(view: View, recorded: RecordedNode, isReverted: boolean): WatchedPod[] {
  const { name: node, write } = recorded;
  const present = new Map(write?.evictions.length ? view.podsOn(node).map((pod) => [pod.uid, pod]) : []);
  const stateOf = (uid: string): PodState => {
    const pod = present.get(uid);
    if (!pod) return 'gone';
    if (pod.deleting !== undefined) return 'terminating';
    const isSafe = evictionDelay(pod.spec.tolerations, view.node(node)?.taints ?? []).type === 'never';
    return isSafe && (isReverted || !isRecent(recorded)) ? 'spared' : 'waiting';
  };
  return (write?.evictions ?? []).map(({ namespace, name, uid, afterSeconds }) => ({
    namespace,
    name,
    node,
    state: stateOf(uid),
    due: Date.parse(write?.time ?? '') + afterSeconds * 1000,
  }));
}

/** What has happened since an edit, as far as the source shows now. */
export async function sinceEdit(source: Source, entry: FoundEntry): Promise<SinceEdit> {
  const view = source.view();
  const isUndone = entry.state === 'undone';
  const reverted = isUndone ? [] : await reversalsOf(source, view, entry);
  const revertedNodes = new Set(reverted.map(({ node }) => node));
  const pods = entry.results
    .flatMap((node) => watchedPods(view, node, isUndone || revertedNodes.has(node.name)))
    .toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || a.due - b.due);
  const counts = { waiting: 0, terminating: 0, spared: 0, gone: 0 };
  for (const pod of pods) counts[pod.state]++;
  return {
    reverted: firstOf(reverted, MOST_LISTED, (each) => each),
    evictions: { ...counts, pods: firstOf(pods, MOST_LISTED, (each) => each) },
  };
}
