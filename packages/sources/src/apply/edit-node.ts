import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@taintmap/core';
import { mayEvictUnseen } from '@taintmap/core/impact';
import {
  applyChanges,
  isSameState,
  reverseChanges,
  skippedNode,
  taintDifference,
  timersOf,
  type Eviction,
  type NodeIntent,
  type NodeState,
} from '@taintmap/core/plan';
import { untouched } from '../history/entry.ts';
import type { NodeResult, WriteLine } from '../history/format.ts';
import type { Journal } from '../history/history.ts';
import type { FreshNode, Source } from '../source.ts';
import type { Deletions } from './deletions.ts';
import { assertCurrent, writerOf } from './preconditions.ts';

/** Each conflict means that another writer got through, so this many outlasts any crowd. */
const MOST_ATTEMPTS = 60;
const FIRST_WAIT_MS = 20;
const LONGEST_WAIT_MS = 500;

export interface NodeEditing {
  readonly source: Source;
  readonly isConfirmed: boolean;
  readonly deletions: Deletions;
  /** Why a node, as it is now, should be left alone. */
  readonly objection?: (node: FreshNode) => string | undefined;
  readonly signal?: AbortSignal;
}

/** Why no further node should be tried. */
export interface Stop {
  readonly outcome: 'partial' | 'preview-again';
  readonly message: string;
}

export interface Attempt {
  readonly result: NodeResult;
  readonly stop?: Stop;
}

function messageOf(error: unknown): string {
  if (error instanceof UserError) return `${error.message} ${error.next}`;
  return error instanceof Error ? error.message : String(error);
}

/** The evictions that this write would cause, or what about them was not confirmed. */
function judgeWrite(
  { source, isConfirmed, deletions }: NodeEditing,
  before: FreshNode,
  after: NodeState,
): Eviction[] | string {
  const view = source.view();
  if (!isConfirmed && mayEvictUnseen(view, taintDifference(before.taints, after.taints).added))
    return `The plan would now add a NoExecute taint to ${before.name}, where not every pod can be seen.`;
  const { evictions } = timersOf(view, [{ before, written: after, settled: after }]);
  return deletions.add(view, before.name, evictions) ?? evictions;
}

type Recorder = (line: WriteLine) => Promise<void>;

/** A wait for the disk between a read and its write invites the next conflict, so a retry records only news. */
function recorderOf(journal: Journal): Recorder {
  let recorded = '';
  return async (line) => {
    const gist = JSON.stringify([reverseChanges(line.before, line.after), line.evictions]);
    if (gist !== recorded) await journal.append(line);
    recorded = gist;
  };
}

/** Undefined after a conflict. Without a recorder it is a dry run. */
async function attempt(
  editing: NodeEditing,
  intent: NodeIntent,
  record: Recorder | undefined,
): Promise<Attempt | undefined> {
  const { name, uid, changes } = intent;
  const writer = writerOf(editing.source);
  const skip = (why: 'gone' | 'replaced'): Attempt => ({
    result: untouched(intent, why, skippedNode(name, why).message),
  });
  const fresh = await writer.read(name);
  if (fresh?.uid !== uid) return skip(fresh ? 'replaced' : 'gone');
  const objection = editing.objection?.(fresh);
  if (objection !== undefined) return { result: untouched(intent, 'failed', objection, fresh) };
  // A cordon writes the taints back as they were just read. The node controller adds and removes its own.
  const before = { taints: fresh.taints, unschedulable: fresh.unschedulable };
  const after = applyChanges(before, changes);
  if (isSameState(before, after)) return { result: untouched(intent, 'unchanged', undefined, fresh) };

  assertCurrent(editing.source);
  const evicted = judgeWrite(editing, fresh, after);
  if (typeof evicted === 'string')
    return {
      result: untouched(intent, 'not-tried', evicted, fresh),
      stop: { outcome: 'preview-again', message: evicted },
    };
  if (editing.signal?.aborted) return { result: untouched(intent, 'not-tried', undefined, fresh) };
  const evictions = evicted.map(({ pod, afterSeconds }) => ({
    namespace: pod.namespace,
    name: pod.name,
    uid: pod.uid,
    afterSeconds,
  }));
  await record?.({
    type: 'write',
    time: new Date().toISOString(),
    name,
    uid,
    before,
    after,
    evictions,
  });

  try {
    const answer = await writer.write(fresh, after, { dryRun: !record });
    if (answer.type === 'conflict') return undefined;
    if (answer.type === 'gone') return skip('gone');
    if (answer.type === 'refused') return { result: untouched(intent, 'refused', answer.message, fresh) };
    return { result: { name, uid, status: 'changed', before, after } };
  } catch (error) {
    if (!record) throw error;
    // The request may have reached the API server, so an undo has to cover this node.
    const message = `No answer came for ${name}, so it may have changed. ${messageOf(error)}`;
    return {
      result: { name, uid, status: 'unknown', before, after, message },
      stop: { outcome: 'partial', message },
    };
  }
}

/** Reads the node afresh and writes under a precondition, until no other writer comes between. It never throws. */
export async function editNode(
  editing: NodeEditing,
  intent: NodeIntent,
  journal?: Journal,
): Promise<Attempt> {
  const record = journal && recorderOf(journal);
  try {
    for (let round = 0; round < MOST_ATTEMPTS; round++) {
      const outcome = await attempt(editing, intent, record);
      if (outcome) return outcome;
      // Writers that wait alike would collide again.
      await sleep(Math.random() * Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** round));
    }
    return {
      result: untouched(
        intent,
        'failed',
        `Others changed ${intent.name} during each of ${MOST_ATTEMPTS} attempts.`,
      ),
    };
  } catch (error) {
    const message = messageOf(error);
    return { result: untouched(intent, 'failed', message), stop: { outcome: 'partial', message } };
  }
}
