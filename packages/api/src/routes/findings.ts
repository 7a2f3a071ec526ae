import * as z from 'zod';
import { change, question } from '../plan.ts';
import type { Infer, RouteTable } from '../route.ts';
import { name, taint } from '../schemas.ts';

const severity = z.enum(['error', 'warning', 'info']);

const findingObject = z.object({
  kind: z.string(),
  namespace: z.string(),
  name: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
});

const finding = z
  .object({
    rule: z.string(),
    severity,
    message: z.string(),
    fix: z.string(),
    objects: z.array(findingObject).describe('The first of them; the ones to change come first'),
    objectCount: z.number(),
    toChange: z.number().describe('How many of the objects are to be changed; the rest show the effect'),
    staged: z.boolean().describe('The plan causes it, or makes it reach more objects'),
    taint: taint.optional().describe('The taint that it is about'),
    edit: z
      .object({ nodes: z.array(z.string()), changes: z.array(change) })
      .optional()
      .describe('The fix, where it is an edit to nodes'),
  })
  .meta({ id: 'Finding' });

const findings = z.object({
  revision: z.number(),
  counts: z.record(severity, z.number()).describe('Before the severity filter'),
  rules: z
    .array(z.object({ id: z.string(), severity, summary: z.string(), count: z.number() }))
    .describe('Every rule, with its findings before the rule filter'),
  total: z.number().describe('The findings that pass every filter'),
  findings: z.array(finding).describe('Worst first'),
  cleared: z.number().describe('How many findings the plan does away with'),
  notChecked: z.array(z.string()).describe('What could not be judged, and why'),
});

export type Finding = Infer<typeof finding>;
export type Findings = Infer<typeof findings>;

export const findingRoutes = {
  'POST /sources/:source/findings': {
    summary: 'What is wrong with taints and tolerations',
    body: question.extend({
      severity: severity.optional(),
      rule: name.optional(),
      text: z
        .string()
        .max(512)
        .optional()
        .describe("Found in a finding's rule, its message or an object's name"),
      offset: z.int().min(0).default(0),
      limit: z.int().min(0).max(500).default(50),
    }),
    response: findings,
  },
} as const satisfies RouteTable;
