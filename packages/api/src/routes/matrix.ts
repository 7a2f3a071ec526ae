import {
  firstOf,
  matrixAttention,
  matrixColumnDetail,
  matrixDetail,
  matrixPicture,
  matrixWindow,
  searchResults,
  verdict,
  type Infer,
} from '@taintmap/core/schemas';
import * as z from 'zod';
import { question } from '../plan.ts';
import type { RouteTable } from '../route.ts';
import { compare } from './diff.ts';
import { nodeChoice } from './plan.ts';

const text = z.string().max(4096);
const id = z.string().min(1).max(2048);
const position = z.number().int().min(0).max(10_000_000);

/** A comparison takes the place of the plan. */
const views = question.extend({ compare: compare.optional() });

const filters = views.extend({
  text: text
    .optional()
    .describe("Words that must all be in a workload's or a pod's kind, namespace and name"),
  textIn: z
    .enum(['workloads', 'any', 'nodes'])
    .optional()
    .describe(
      'With any, a word that names no workload or pod keeps the nodes whose name, pool or taints hold it. With nodes, so does a word that names both',
    ),
  namespace: text.optional(),
  verdict: verdict.optional().describe('Keeps the rows that get this verdict on some node that is shown'),
  pendingOnly: z.boolean().optional(),
  despiteOnly: z
    .boolean()
    .optional()
    .describe('Keeps the pods that run despite a lasting or a NoExecute taint'),
  failedOnly: z.boolean().optional().describe('Keeps the nodes that have failed'),
  changedOnly: z
    .boolean()
    .optional()
    .describe('Keeps the nodes and rows whose verdicts the plan or the comparison changes'),
  nodeSelector: text.optional().describe('A label selector, as kubectl takes it'),
  taint: text.optional().describe('Keeps the nodes that have key[=value][:Effect]'),
  groupBy: text.optional().describe('taints (the default), auto, pool or label:KEY'),
  sort: z
    .enum(['name', 'alike', 'size', 'problems'])
    .optional()
    .describe('Of the rows. By name unless given'),
  fold: z.enum(['none', 'alike', 'namespace']).optional().describe('Which rows fold into one line'),
  expand: z.boolean().optional().describe('Plain pods by plain nodes'),
});

const spec = filters.extend({
  openRows: z.array(id).max(1000).optional().describe('The workloads and blocks that are opened'),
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

const strips = z
  .object({
    start: position.default(0),
    count: position.min(1).optional().describe('All lines unless given'),
    strips: z.number().int().min(1).max(1000).default(200).describe('The most strips to cut them into'),
  })
  .prefault({});

const detail = matrixDetail.extend({ column: matrixColumnDetail.extend({ choice: nodeChoice }).optional() });

export type MatrixSpec = Omit<Infer<typeof spec>, 'plan'>;
export type MatrixDetail = Infer<typeof detail>;

export const matrixRoutes = {
  'POST /sources/:source/matrix': {
    scope: 'namespaces',
    summary: 'Some rows by some columns of the matrix',
    body: spec.extend({ rows: range, columns: range }),
    response: matrixWindow,
  },
  'POST /sources/:source/matrix/picture': {
    scope: 'namespaces',
    summary: 'Pods by nodes as classes and marks, for any number of them',
    body: filters.extend({ rows: strips, columns: strips }),
    response: matrixPicture,
  },
  'POST /sources/:source/matrix/attention': {
    scope: 'namespaces',
    summary: 'How many pods and nodes need a look',
    body: views,
    response: matrixAttention,
  },
  'POST /sources/:source/matrix/detail': {
    scope: 'namespaces',
    summary: 'One row, one column, or the cell where they meet. A part that no longer exists is absent',
    body: spec.extend({
      row: id.optional(),
      column: id.optional(),
      at: z.object({ row: position, column: position }).optional().describe('A cell by its place, instead'),
      moreColumns: z.array(id).max(1000).optional().describe('Their nodes are added to those of column'),
      lastSeen: id
        .optional()
        .describe('A node that the column last showed, to follow when its taints change'),
      audit: z.boolean().optional(),
    }),
    response: detail,
  },
  'POST /sources/:source/matrix/values': {
    scope: 'namespaces',
    summary: 'The namespaces, taints or node label keys that the matrix can be filtered or grouped by',
    body: question.extend({ of: z.enum(['namespace', 'taint', 'label']), text: text.default('') }),
    response: firstOf(z.object({ value: z.string(), count: z.number().describe('Of pods, or of nodes') })),
  },
  'POST /sources/:source/matrix/csv': {
    scope: 'namespaces',
    summary: 'The taint verdicts of the whole matrix',
    body: spec.extend({
      asShown: z
        .boolean()
        .optional()
        .describe(
          'Write the lines that are open, and all that each cell says, in place of one verdict a cell',
        ),
    }),
    download: 'text/csv',
    response: z.string(),
  },
  'POST /sources/:source/search': {
    scope: 'namespaces',
    summary: 'The workloads, pods, nodes, pools and taints whose names hold every word of a text',
    body: question.extend({ text, limit: z.number().int().min(1).max(100).default(5) }),
    response: searchResults,
  },
} as const satisfies RouteTable;
