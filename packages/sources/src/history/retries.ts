import { intentsOf, type NodeIntent } from '@taintmap/core/plan';
import { canRetry, resultFor, targetKey, type Recorded, type RecordedNode } from './entry.ts';
import type { IntentLine } from './format.ts';

/** An edit with its retries. It is undone as one. */
export interface WholeEdit {
  /** Of the first attempt. */
  readonly intent: IntentLine;
  /** The IDs of the entries that retried it, oldest first. */
  readonly retries: readonly string[];
  /** How each node stands after all attempts. */
  readonly nodes: readonly RecordedNode[];
}

type Growing = { -readonly [Field in keyof WholeEdit]: WholeEdit[Field] };

function afterRetry(former: RecordedNode | undefined, retried: RecordedNode): RecordedNode {
  if (!former) return retried;
  if (!canRetry(former) || retried.status === 'not-tried') return former;
  if (former.status !== 'unknown') return retried;
  // The retry found nothing left to do, so the write that got no answer had landed.
  if (retried.status === 'unchanged') return { ...former, status: 'changed', message: undefined };
  return retried.status === 'failed' || retried.status === 'refused' ? former : retried;
}

/** A command that is run again names no entry. It is a retry if it asks for all that is left, and nothing new. */
function finishes({ intent, nodes }: WholeEdit, next: Recorded): boolean {
  const left = nodes.filter(canRetry);
  if (left.length === 0 || next.intent.plan.undoes !== intent.plan.undoes) return false;
  const textOf = (asked: NodeIntent): string => JSON.stringify(asked);
  const asked = new Set(intentsOf(intent.plan).map(textOf));
  return (
    left.every((node) => resultFor(next.nodes, node)) &&
    intentsOf(next.intent.plan).every((again) => asked.has(textOf(again)))
  );
}

/** The edit that each entry belongs to, by the entry's ID. The entries come oldest first. */
export function joinRetries(entries: readonly Recorded[]): ReadonlyMap<string, WholeEdit> {
  const byId = new Map(entries.map((entry) => [entry.intent.id, entry]));
  const edits = new Map<string, Growing>();
  const newestByCluster = new Map<string, Growing>();
  const join = (entry: Recorded): Growing => {
    const { intent, nodes } = entry;
    const known = edits.get(intent.id);
    if (known) return known;
    const own = { intent, nodes, retries: [] };
    edits.set(intent.id, own);
    // A clock that was set back may date a retry before its edit.
    const named = byId.get(intent.plan.retries ?? '');
    const newest = newestByCluster.get(intent.plan.cluster);
    const edit = named ? join(named) : newest && finishes(newest, entry) ? newest : own;
    if (edit !== own) {
      const merged = new Map(edit.nodes.map((node) => [targetKey(node), node]));
      for (const node of nodes) merged.set(targetKey(node), afterRetry(resultFor(edit.nodes, node), node));
      edit.nodes = [...merged.values()];
      edit.retries = [...edit.retries, intent.id];
    }
    edits.set(intent.id, edit);
    newestByCluster.set(intent.plan.cluster, edit);
    return edit;
  };
  for (const entry of entries) join(entry);
  return edits;
}
