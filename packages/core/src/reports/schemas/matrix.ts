import * as z from 'zod';
import { VERDICTS } from '../../model/taints/verdict.ts';
import { firstOf, firstShown, objectRef, strings, taint, toleration, type Infer } from './basics.ts';

export const verdict = z.enum(VERDICTS).meta({ id: 'Verdict' });

const rowHeader = objectRef.extend({
  id: z.string().describe("KIND/NAMESPACE/NAME, and #HASH for a variant; or a block's ID"),
  name: z.string(),
  workload: z.string().describe('What to put in openRows'),
  variant: z.number().optional(),
  isOpen: z.boolean().optional().describe('Absent on a row that has nothing to open'),
  isNested: z.boolean().describe("It stands under its workload's row"),
  pods: z.number(),
  pending: z.number(),
  despite: z.number().describe('How many of its pods run despite a lasting or a NoExecute taint'),
  workloads: z.number().optional().describe("Only on a block's line, whose name is its title"),
  startsBlock: z.boolean().optional().describe('The rows above it have other verdicts, or another namespace'),
  block: z.string().optional().describe('The block that it folds into, to put in openRows'),
});

const columnHeader = z.object({
  id: z.string().describe("A group's ID, or node/NAME"),
  group: z.string().describe('What to put in openColumns. After "transient:", it opens the nodes in states'),
  title: z.string().optional().describe("The pool's name or the label's value"),
  name: z
    .string()
    .describe('What people call the group: its title, its pool, a shared label or its one node'),
  node: z.string().optional(),
  onlyNode: z.string().optional().describe("The name of a group's one node"),
  isOpen: z.boolean().optional().describe("Absent on a node's column"),
  nodes: z
    .number()
    .describe('With none, it is a pool that is scaled to zero, and has the taints of its next node'),
  states: z
    .array(
      z.object({ state: z.enum(['failed', 'cordoned', 'starting', 'leaving', 'marked']), nodes: z.number() }),
    )
    .describe(
      "What transient taints tell of its nodes, the most urgent first. marked is an autoscaler's note",
    ),
  taints: z.array(
    z.object({
      taint,
      nodes: z.number(),
      staged: z.enum(['added', 'removed']).optional(),
      isTransient: z.boolean().optional().describe("It tells of the nodes' state, not of their purpose"),
    }),
  ),
  moreTaints: z.number().describe('How many taints were left out'),
});

const seconds = z.number().optional().describe('Only with timed');
const was = verdict.optional().describe('Only where a plan or a comparison changes it: the verdict before');

const cell = z.object({
  verdict: verdict.describe("The worst among the column's nodes"),
  seconds,
  admitted: z
    .number()
    .optional()
    .describe('Only where the nodes differ: how many have taints that let the pod in'),
  typical: verdict
    .optional()
    .describe('With admitted: the commonest verdict of those nodes, or of all if there are none'),
  workloads: z
    .number()
    .optional()
    .describe("Only where a block's workloads differ: how many some node lets in"),
  fit: z.number().optional().describe('Only with allRules: how many nodes pass every scheduler filter'),
  pods: z.number().optional().describe("How many of the row's pods are on these nodes"),
  misplaced: z
    .number()
    .optional()
    .describe('How many of those are on a node whose taints would keep them out'),
  transient: z
    .number()
    .optional()
    .describe('How many of the misplaced are so only for a transient NoSchedule taint, such as a cordon'),
  was,
});

const range = z.object({ start: z.number(), count: z.number() });

const stretch = {
  total: z.number(),
  start: z.number(),
  shift: z.number().describe('How far the anchor has moved'),
};

const counts = z.object({
  workloads: z.number(),
  pods: z.number(),
  groups: z.number(),
  nodes: z.number(),
  allPods: z.number().describe('Before the filters'),
  allNodes: z.number().describe('Before the filters'),
  alsoNodes: z
    .number()
    .describe('The nodes whose name, pool or taints hold a word that now filters the rows'),
});

export const matrixWindow = z.object({
  revision: z.number(),
  counts,
  rows: z.object({ ...stretch, items: z.array(rowHeader) }),
  columns: z.object({ ...stretch, items: z.array(columnHeader) }),
  nodeColumns: z
    .array(range)
    .describe('The stretches of columns, in the whole matrix, that are single nodes'),
  distinctCells: z.array(cell),
  cells: z.array(z.array(z.number())).describe('By row and then by column, a position in distinctCells'),
});

const pictureAxis = range.extend({
  total: z.number(),
  classes: z
    .array(z.number())
    .describe('The class of each strip. Line i lies in strip floor((i - start) * strips / count)'),
  bands: z
    .array(range.extend({ title: z.string() }))
    .describe('The blocks or groups that fill a strip or more'),
});

export const matrixPicture = z.object({
  revision: z.number(),
  counts,
  rows: pictureAxis,
  columns: pictureAxis,
  verdicts: strings.describe(
    'For each class of rows, a digit for each class of columns: the place in Verdict of the best verdict where they meet. It is a letter, from a for 0, where the plan changes one',
  ),
  isSampled: z
    .boolean()
    .describe(
      'Pods and nodes differ too much to judge every kind, so a strip has the verdicts of its first line',
    ),
  running: z
    .array(z.array(z.number()))
    .describe('For each strip of rows, the strips of columns where its pods run'),
  pending: z.array(z.number()).describe('The strips of rows that hold a Pending pod'),
  misplaced: z
    .array(z.object({ row: z.number(), column: z.number(), isTransient: z.boolean() }))
    .describe('The lines of a misplaced pod and its node. It also stands for others in the next strips'),
});

export const matrixAttention = z.object({
  pendingPods: z.number(),
  despitePods: z.number(),
  failedNodes: z.number(),
  changedNodes: z.number().describe('Those whose taints the plan changes'),
});

const place = {
  index: z.number().optional().describe('Absent where the filters hide it'),
  isFolded: z.boolean().describe("Its block, workload or group is closed, and index is that one's"),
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

const taintPair = z.object({
  taint,
  match: z.number().optional().describe("A position in the row's tolerations"),
  nearMiss: nearMiss.optional(),
});

const pairing = z.object({ verdict, seconds, was, nodes: firstOf(z.string()), pairs: z.array(taintPair) });

const rules = z.object({
  pod: z.string().optional().describe('The pod that was judged. Absent where the template was'),
  obstacles: z.array(z.object({ detail: z.string(), nodes: z.number() })),
  notChecked: strings,
});

const visitors = firstShown(objectRef.extend({ pods: z.number().describe('On these nodes') }));

const audit = z.object({
  entries: firstShown(z.object({ tolerations: z.array(toleration), workloads: visitors })).describe(
    'The workloads that the lasting taints let in, by the tolerations that do it',
  ),
  present: visitors,
  despite: visitors,
  withoutAccelerator: visitors
    .optional()
    .describe('Only where some node has accelerators: those that hold room there and request none'),
});

const rowDetail = rowHeader.extend({
  ...place,
  node: z.string().optional().describe('Where a single pod is'),
  example: z
    .string()
    .optional()
    .describe('For a block, the workload whose tolerations are listed and paired'),
  tolerations: z.array(z.object({ toleration, addedBy: z.string().optional() })),
});

export const matrixColumnDetail = columnHeader.extend({
  ...place,
  names: firstOf(z.string()),
  cordoned: z.number(),
});

const cellDetail = cell.extend({
  pairings: firstOf(pairing),
  running: firstOf(z.object({ namespace: z.string(), name: z.string(), node: z.string() })).describe(
    'The misplaced first',
  ),
  rules: rules.optional(),
});

export const matrixDetail = z.object({
  row: rowDetail.optional(),
  column: matrixColumnDetail.optional(),
  cell: cellDetail.optional(),
  audit: audit
    .optional()
    .describe('Who may enter the column and who is there, whatever the row filters hide'),
});

export const searchResults = z.object({
  workloads: firstOf(objectRef.extend({ pods: z.number() })),
  pods: firstOf(objectRef.extend({ node: z.string().optional(), pending: z.boolean() })),
  nodes: firstOf(z.object({ name: z.string(), taints: z.number() })),
  pools: firstOf(z.object({ id: z.string(), name: z.string(), nodes: z.number() })),
  taints: firstOf(z.object({ taint: z.string(), nodes: z.number() })),
});

export type MatrixWindow = Infer<typeof matrixWindow>;
export type MatrixRow = Infer<typeof rowHeader>;
export type MatrixColumn = Infer<typeof columnHeader>;
export type MatrixCell = Infer<typeof cell>;
export type MatrixCounts = Infer<typeof counts>;
export type MatrixPicture = Infer<typeof matrixPicture>;
export type MatrixAttention = Infer<typeof matrixAttention>;
export type MatrixAudit = Infer<typeof audit>;
export type RowDetail = Infer<typeof rowDetail>;
export type ColumnDetail = Infer<typeof matrixColumnDetail>;
export type CellDetail = Infer<typeof cellDetail>;
export type TaintPair = Infer<typeof taintPair>;
export type RuleSummary = Infer<typeof rules>;
export type SearchResults = Infer<typeof searchResults>;
export type NodeState = MatrixColumn['states'][number]['state'];
