import { memoize } from '@taintmap/core';
import { intentsOf, type NodeState, type NodeTarget } from '@taintmap/core/plan';
import { parseLine, type Ending, type IntentLine, type NodeResult, type WriteLine } from './format.ts';

export interface RecordedNode extends NodeResult {
  /** The last write that was sent, where it may have landed. */
  readonly write?: WriteLine;
}

/** What one entry's own file says. */
export interface Recorded {
  readonly intent: IntentLine;
  /** One for each node of the plan. */
  readonly nodes: readonly RecordedNode[];
  /** Absent while it runs, and for good if it was interrupted. */
  readonly end?: Partial<Ending>;
}

/** Both are set where only what follows a complete entry is damaged. */
export interface Reading {
  readonly recorded?: Recorded;
  readonly damage?: string;
}

const NOT_READ: NodeState = { taints: [], unschedulable: false };

export function targetKey({ name, uid }: NodeTarget): string {
  return `${name}/${uid}`;
}

const indexOf = memoize(
  (nodes: readonly RecordedNode[]) => new Map(nodes.map((node) => [targetKey(node), node])),
);

export function resultFor(nodes: readonly RecordedNode[], target: NodeTarget): RecordedNode | undefined {
  return indexOf(nodes).get(targetKey(target));
}

/** A node that was never written. */
export function untouched(
  { name, uid }: NodeTarget,
  status: NodeResult['status'],
  message?: string,
  state = NOT_READ,
): NodeResult {
  const held = { taints: state.taints, unschedulable: state.unschedulable };
  return { name, uid, status, before: held, after: held, ...(message !== undefined && { message }) };
}

export function mayHaveChanged({ status }: NodeResult): boolean {
  return status === 'changed' || status === 'unknown';
}

export function isDone({ status }: NodeResult): boolean {
  return status === 'changed' || status === 'unchanged';
}

/** A node that is gone or replaced is not worth another try. */
export function canRetry(result: NodeResult): boolean {
  return !isDone(result) && result.status !== 'gone' && result.status !== 'replaced';
}

export function readEntry(id: string, text: string): Reading {
  const [first = '', ...rest] = text.split('\n');
  const intent = parseLine(first);
  if (typeof intent === 'string') return { damage: `line 1 ${intent}` };
  if (intent.type !== 'intent' || intent.id !== id)
    return { damage: 'line 1 is not the start of this entry' };

  const nodes = new Map<string, RecordedNode>(
    intentsOf(intent.plan).map((it) => [targetKey(it), untouched(it, 'not-tried')]),
  );
  const recorded = (end?: Partial<Ending>): Recorded => ({ intent, nodes: [...nodes.values()], end });
  // A last line with no newline was cut off by a crash, or is being written now.
  for (const [index, source] of rest.slice(0, -1).entries()) {
    const line = parseLine(source);
    if (typeof line === 'string') return { damage: `line ${index + 2} ${line}` };
    if (line.type === 'intent') return { damage: `line ${index + 2} starts another entry` };
    if (line.type === 'end') {
      const isClean = rest.slice(index + 1).every((after) => after.trim() === '');
      return {
        recorded: recorded(line),
        ...(!isClean && { damage: `text follows its end, after line ${index + 2}` }),
      };
    }
    const { name, uid, before, after } = line;
    const former = nodes.get(targetKey(line));
    if (!former) return { damage: `line ${index + 2} is about a node that is not in its plan` };
    const outcome =
      line.type === 'write'
        ? ({ status: 'unknown', write: line } as const)
        : {
            status: line.status,
            message: line.message,
            write: mayHaveChanged(line) ? former.write : undefined,
          };
    nodes.set(targetKey(line), { name, uid, before, after, ...outcome });
  }
  return { recorded: recorded() };
}
