import { firstOf, objectRef, taint, toleration, type Infer } from '@taintmap/core/schemas';
import * as z from 'zod';
import { question } from '../plan.ts';
import type { RouteTable } from '../route.ts';
import { nodeChoice } from './plan.ts';

const text = z.string().max(4096);
const id = z.string().min(1).max(2048);
const position = z.number().int().min(0).max(10_000_000);

const verdict = z
  .enum(['evicted', 'blocked', 'timed', 'avoided', 'tolerated', 'untainted'])
  .meta({ id: 'Verdict' });

const filters = question.extend({
  text: text
    .optional()
    .describe("Words that must all be in a workload's or a pod's kind, namespace and name"),
  namespace: text.optional(),
  verdict: verdict.optional().describe('Keeps the rows that get this verdict on some node that is shown'),
  pendingOnly: z.boolean().optional(),
  nodeSelector: text.optional().describe('A label selector, as kubectl takes it'),
  taint: text.optional().describe('Keeps the nodes that have key[=value][:Effect]'),
  groupBy: text.optional().describe('taints (the default), pool or label:KEY'),
  expand: z.boolean().optional().describe('Plain pods by plain nodes'),
});

const spec = filters.extend({
  openRows: z.array(id).max(1000).optional().describe('The workloads that are opened into pods'),
  openColumns: z.array(id).max(1000).optional().describe('The groups that are opened into nodes'),
  allRules: z.boolean().optional().describe('Also count the nodes that pass every scheduler filter'),
});

const range = z
  .object({
    start: position.default(0),
    count: z.number().int().min(0).max(400).default(50),
    anchors: z
      .array(z.object({ id, index: position }))
      .max(8)
      .optional()
      .describe(
        'Lines, and where they were. The range moves as far as the first that still exists has moved',
      ),
  })
  .prefault({});

const rowHeader = objectRef.extend({
  id: z.string().describe('KIND/NAMESPACE/NAME, and #HASH for a variant'),
  workload: z.string().describe('What to put in openRows'),
  variant: z.number().optional(),
  isOpen: z.boolean().optional().describe('Absent on a row that has nothing to open'),
  isNested: z.boolean().describe("It stands under its workload's row"),
  pods: z.number(),
  pending: z.number(),
});

const columnHeader = z.object({
  id: z.string().describe("A group's ID, or node/NAME"),
  group: z.string().describe('What to put in openColumns'),
  title: z.string().optional().describe("The pool's name or the label's value"),
  node: z.string().optional(),
  onlyNode: z.string().optional().describe("The name of a group's one node"),
  isOpen: z.boolean().optional().describe("Absent on a node's column"),
  nodes: z.number(),
  taints: z.array(z.object({ taint, nodes: z.number(), staged: z.enum(['added', 'removed']).optional() })),
  moreTaints: z.number().describe('How many taints were left out'),
});

const seconds = z.number().optional().describe('Only with timed');
const was = verdict.optional().describe('Only where the plan changes it: the verdict without the plan');

const cell = z.object({
  verdict: verdict.describe("The worst among the column's nodes"),
  seconds,
  admitted: z
    .number()
    .optional()
    .describe('Only where the nodes differ: how many have taints that let the pod in'),
  fit: z.number().optional().describe('Only with allRules: how many nodes pass every scheduler filter'),
  pods: z.number().optional().describe("How many of the row's pods are on these nodes"),
  misplaced: z
    .number()
    .optional()
    .describe('How many of those are on a node whose taints would keep them out'),
  was,
});

const stretch = {
  total: z.number(),
  start: z.number(),
  shift: z.number().describe('How far the anchor has moved'),
};

const matrixWindow = z.object({
  revision: z.number(),
  counts: z.object({
    workloads: z.number(),
    pods: z.number(),
    groups: z.number(),
    nodes: z.number(),
    allPods: z.number().describe('Before the filters'),
    allNodes: z.number().describe('Before the filters'),
  }),
  rows: z.object({ ...stretch, items: z.array(rowHeader) }),
  columns: z.object({ ...stretch, items: z.array(columnHeader) }),
  nodeColumns: z
    .array(z.object({ start: z.number(), count: z.number() }))
    .describe('The stretches of columns, in the whole matrix, that are single nodes'),
  distinctCells: z.array(cell),
  cells: z.array(z.array(z.number())).describe('By row and then by column, a position in distinctCells'),
});

const place = {
  index: z.number().optional().describe('Absent where the filters hide it'),
  isFolded: z.boolean().describe("Its workload or group is closed, and index is that one's"),
};

const nearMiss = z.object({
  index: z.number(),
  toleration,
  differences: z.array(
    z.object({
      field: z.enum(['key', 'operator', 'value', 'effect']),
      how: z.enum(['different', 'letter-case', 'typo', 'renamed']),
    }),
  ),
  corrected: toleration,
});

const pairing = z.object({
  verdict,
  seconds,
  was,
  nodes: firstOf(z.string()),
  pairs: z.array(
    z.object({
      taint,
      match: z.number().optional().describe("A position in the row's tolerations"),
      nearMiss: nearMiss.optional(),
    }),
  ),
});

const rules = z.object({
  pod: z.string().optional().describe('The pod that was judged. Absent where the template was'),
  obstacles: z.array(z.object({ detail: z.string(), nodes: z.number() })),
  notChecked: z.array(z.string()),
});

const detail = z.object({
  row: rowHeader
    .extend({
      ...place,
      node: z.string().optional(),
      tolerations: z.array(z.object({ toleration, addedBy: z.string().optional() })),
    })
    .optional(),
  column: columnHeader
    .extend({ ...place, names: firstOf(z.string()), cordoned: z.number(), choice: nodeChoice })
    .optional(),
  cell: cell
    .extend({
      pairings: firstOf(pairing),
      running: firstOf(z.object({ name: z.string(), node: z.string() })),
      rules: rules.optional(),
    })
    .optional(),
});

export type MatrixSpec = Omit<Infer<typeof spec>, 'plan'>;
export type MatrixWindow = Infer<typeof matrixWindow>;
export type MatrixRow = Infer<typeof rowHeader>;
export type MatrixColumn = Infer<typeof columnHeader>;
export type MatrixCell = Infer<typeof cell>;
export type MatrixDetail = Infer<typeof detail>;

export const matrixRoutes = {
  'POST /sources/:source/matrix': {
    summary: 'Some rows by some columns of the matrix',
    body: spec.extend({ rows: range, columns: range }),
    response: matrixWindow,
  },
  'POST /sources/:source/matrix/detail': {
    summary: 'One row, one column, or the cell where they meet. A part that no longer exists is absent',
    body: spec.extend({
      row: id.optional(),
      column: id.optional(),
      lastSeen: id
        .optional()
        .describe(
          'A node that the column last showed. The answer follows it when an edit moves it to another group',
        ),
    }),
    response: detail,
  },
  'POST /sources/:source/matrix/values': {
    summary: 'The namespaces, taints or node label keys that the matrix can be filtered or grouped by',
    body: question.extend({ of: z.enum(['namespace', 'taint', 'label']), text: text.default('') }),
    response: firstOf(z.object({ value: z.string(), count: z.number().describe('Of pods, or of nodes') })),
  },
  'POST /sources/:source/matrix/csv': {
    summary: 'The taint verdicts of the whole matrix',
    body: filters,
    download: 'text/csv',
    response: z.string(),
  },
  'POST /sources/:source/search': {
    summary: 'The workloads, pods, nodes and taints whose names hold every word of a text',
    body: question.extend({ text, limit: z.number().int().min(1).max(100).default(5) }),
    response: z.object({
      workloads: firstOf(objectRef.extend({ pods: z.number() })),
      pods: firstOf(objectRef.extend({ node: z.string().optional(), pending: z.boolean() })),
      nodes: firstOf(z.object({ name: z.string(), taints: z.number() })),
      taints: firstOf(z.object({ taint: z.string(), nodes: z.number() })),
    }),
  },
} as const satisfies RouteTable;
