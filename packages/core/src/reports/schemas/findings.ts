import * as z from 'zod';
import { taint, type Infer } from './basics.ts';
import { nodeEdit } from './edit.ts';

export const severity = z.enum(['error', 'warning', 'info']);

const findingObject = z.object({
  kind: z.string(),
  namespace: z.string(),
  name: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
  template: z.string().optional().describe('The Helm template that it was rendered from'),
});

const finding = z.object({
  rule: z.string(),
  severity,
  message: z.string(),
  fix: z.string(),
  objects: z.array(findingObject).describe('The first of them; the ones to change come first'),
  toChange: z.number().describe('How many of the objects are to be changed; the rest show the effect'),
  taint: taint.optional().describe('The taint that it is about'),
  edit: nodeEdit.optional().describe('The fix, where it is an edit to nodes'),
});

const findingReport = finding
  .extend({
    objectCount: z.number(),
    staged: z.boolean().describe('The plan causes it, or makes it reach more objects'),
  })
  .meta({ id: 'Finding' });

export const findings = z.object({
  revision: z.number(),
  counts: z.record(severity, z.number()).describe('Before the severity filter'),
  rules: z
    .array(z.object({ id: z.string(), severity, summary: z.string(), count: z.number() }))
    .describe('Every rule, with its findings before the rule filter'),
  total: z.number().describe('The findings that pass every filter'),
  findings: z.array(findingReport).describe('Worst first'),
  cleared: z.number().describe('How many findings the plan does away with'),
  hasSubjects: z.boolean().describe('There is a node, a pod, a workload or a pool to check'),
  notChecked: z.array(z.string()).describe('What could not be judged, and why'),
});

export type FindingObject = Infer<typeof findingObject>;
export type Finding = Infer<typeof finding>;
export type FindingReport = Infer<typeof findingReport>;
export type Findings = Infer<typeof findings>;
