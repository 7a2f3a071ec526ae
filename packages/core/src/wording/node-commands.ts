import type { Node } from '../model/records.ts';
import { formatTaint } from '../model/taints/identity.ts';
import type { NodeState } from '../simulation/plan/apply-changes.ts';
import type { NodeChange } from '../simulation/plan/node-changes.ts';
import { setField, toOperations, type Step } from './json-patch.ts';
import { kubectl, type Destination } from './kubectl.ts';
import { patchCommand, sameObjectTest } from './patch-commands.ts';

function taintSteps({ taints: before }: NodeState, { taints: after }: NodeState): Step[] {
  if (before.length === 0) return after.length > 0 ? setField({}, ['taints'], after) : [];
  const [had, kept] = [new Set(before.map(formatTaint)), new Set(after.map(formatTaint))];
  const steps = [
    ...before
      .flatMap((taint, index): Step[] =>
        kept.has(formatTaint(taint)) ? [] : [{ op: 'remove', path: ['taints', index] }],
      )
      .toReversed(),
    ...after.flatMap((taint): Step[] =>
      had.has(formatTaint(taint)) ? [] : [{ op: 'add', path: ['taints', '-'], value: taint }],
    ),
  ];
  return steps.length > 0 ? [{ op: 'test', path: ['taints'], value: before }, ...steps] : [];
}

/** From the node's `spec`. Others write `spec.taints` too, so a change to the list first tests all of it. */
export function nodeSteps(before: NodeState, after: NodeState): Step[] {
  const steps = taintSteps(before, after);
  const path = ['unschedulable'];
  if (after.unschedulable === before.unschedulable) return steps;
  if (after.unschedulable) return [...steps, { op: 'add', path, value: true }];
  return [...steps, { op: 'test', path, value: true }, { op: 'replace', path, value: false }];
}

/** One write for each node, as in Apply. `kubectl taint` would write back a list with no precondition. */
export function planCommands(destination: Destination | undefined, changes: readonly NodeChange[]): string[] {
  return changes.map(({ before, written }) =>
    patchCommand(destination, before, [
      ...sameObjectTest(before),
      ...toOperations(['spec'], nodeSteps(before, written)),
    ]),
  );
}

/** A name from a file may look like a flag. */
function operands(words: readonly string[], flags: readonly string[] = []): string[] {
  return words.some((word) => word.startsWith('-')) ? [...flags, '--', ...words] : [...words, ...flags];
}

export function drainCommand(destination: Destination | undefined, nodes: readonly Node[]): string {
  const names = nodes.map(({ name }) => name);
  return kubectl(destination, 'drain', ...operands(names, ['--ignore-daemonsets']));
}

/** Undefined when every node has the label. It overwrites only a value that was seen. */
export function labelCommand(
  destination: Destination | undefined,
  nodes: readonly Node[],
  key: string,
  value: string,
): string | undefined {
  const fresh = nodes.filter(({ labels }) => labels[key] === undefined).map(({ name }) => name);
  const relabelled = nodes.filter(({ labels }) => (labels[key] ?? value) !== value);
  const commands = [
    ...(fresh.length > 0
      ? [kubectl(destination, 'label', 'nodes', ...operands([...fresh, `${key}=${value}`]))]
      : []),
    ...relabelled.map((node) =>
      patchCommand(
        destination,
        node,
        toOperations(['metadata', 'labels'], setField(node.labels, [key], value)),
      ),
    ),
  ];
  return commands.join(' && ') || undefined;
}
