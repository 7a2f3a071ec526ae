import { EFFECTS } from '@taintmap/core';
import type { NodeState, NodeTarget, Plan } from '@taintmap/core/plan';
import * as z from 'zod';

/** An entry is a file of JSON lines, only ever appended to. docs/timeline.md describes it. */
export const HISTORY_VERSION = 1;

const STATUSES = [
  'changed',
  'unchanged',
  'gone',
  'replaced',
  'refused',
  'failed',
  'unknown',
  'not-tried',
] as const;

const OUTCOMES = ['applied', 'partial', 'refused', 'cancelled', 'preview-again'] as const;

/** How an Apply ended, as its user was told. */
export interface Ending {
  readonly outcome: (typeof OUTCOMES)[number];
  readonly message: string;
}

export interface NodeResult extends NodeTarget {
  /** `unknown`: a write was sent, and no answer came. */
  readonly status: (typeof STATUSES)[number];
  readonly before: NodeState;
  readonly after: NodeState;
  readonly message?: string;
}

export interface ExpectedEviction {
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
  readonly afterSeconds: number;
}

export interface IntentLine {
  readonly type: 'intent';
  readonly version: typeof HISTORY_VERSION;
  readonly id: string;
  readonly time: string;
  readonly context: string;
  /** The API server's address. */
  readonly server?: string;
  /** What the client called this Apply, to find it again without having heard its ID. */
  readonly key?: string;
  readonly user: string;
  readonly reason: string;
  readonly plan: Plan;
  /** Tells an edit that is still running from one that was interrupted. */
  readonly process: { readonly host: string; readonly pid: number };
}

/** On disk before the write is sent, so that an undo covers a node whose answer was never recorded. */
export interface WriteLine extends NodeTarget {
  readonly type: 'write';
  readonly time: string;
  readonly before: NodeState;
  readonly after: NodeState;
  readonly evictions: readonly ExpectedEviction[];
}

export type Line =
  | IntentLine
  | WriteLine
  | ({ readonly type: 'result' } & NodeResult)
  | ({ readonly type: 'end' } & Partial<Ending>);

// These repeat parts of the HTTP contract on purpose: that may move on, and version 1 must stay readable.
const text = z.string();
const time = z.iso.datetime();
const effect = z.enum(EFFECTS);
const target = { name: text, uid: text };
const taint = z.object({ key: text, value: text.optional(), effect, timeAdded: text.optional() });
const state = z.object({ taints: z.array(taint.extend({ effect: text })), unschedulable: z.boolean() });

const change = z.discriminatedUnion('type', [
  z.object({ type: z.literal('add'), taint, ifValue: text.nullable().optional() }),
  z.object({ type: z.literal('remove'), key: text, effect: effect.optional(), ifValue: text.optional() }),
  z.object({ type: z.literal('cordon') }),
  z.object({ type: z.literal('uncordon') }),
]);

const edit = z.object({
  nodes: z.array(z.object(target)),
  chosenBy: text.optional(),
  changes: z.array(change),
});

const line: z.ZodType<Line> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('intent'),
    version: z.literal(HISTORY_VERSION),
    id: text,
    time,
    context: text,
    server: text.optional(),
    key: text.optional(),
    user: text,
    reason: text,
    plan: z.object({
      version: z.literal(1),
      cluster: text,
      edits: z.array(edit),
      undoes: text.optional(),
      retries: text.optional(),
    }),
    process: z.object({ host: text, pid: z.number().int().positive() }),
  }),
  z.object({
    type: z.literal('write'),
    time,
    ...target,
    before: state,
    after: state,
    evictions: z.array(z.object({ namespace: text, ...target, afterSeconds: z.number() })),
  }),
  z.object({
    type: z.literal('result'),
    ...target,
    status: z.enum(STATUSES),
    before: state,
    after: state,
    message: text.optional(),
  }),
  z.object({ type: z.literal('end'), outcome: z.enum(OUTCOMES).optional(), message: text.optional() }),
]);

const laterVersion = z.object({ version: z.number().gt(HISTORY_VERSION) });

/** The line, or a clause that says what is wrong with it. */
export function parseLine(source: string): Line | string {
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch {
    return 'is not valid JSON';
  }
  const later = laterVersion.safeParse(value).data;
  if (later) return `is in format version ${later.version}, which needs a newer taintmap`;
  return line.safeParse(value).data ?? 'is not a history record';
}
