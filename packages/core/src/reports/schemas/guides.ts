import * as z from 'zod';
import { firstOf, objectRef, toleration, type Infer } from './basics.ts';
import { edit } from './edit.ts';

const nodes = z.number().describe('How many nodes');
const command = z.string().optional();

export const keySuggestion = z.object({
  key: z.string(),
  nodes,
  values: z.array(z.string()),
  meaning: z.string().optional(),
});

export const labelSuggestion = z.object({ label: z.string(), nodes });

export const dedication = z.object({
  labelCommand: command.describe('Absent when the nodes have the label'),
  patchCommand: command.describe('Absent when the workload has the toleration and the selector'),
  edit,
  replicas: z
    .object({ wanted: z.number(), placed: z.number() })
    .describe('At the end of the simulated rollout'),
  obstacle: z.string().optional().describe('What holds that rollout up'),
  cautions: z.array(z.string()),
});

export const controlPlaneMove = z.object({
  nodes: z.array(z.string()).describe('Those with the old taint'),
  leftUntainted: z.array(z.string()).describe('Control-plane nodes with neither taint, which stay so'),
  workloads: firstOf(
    z.object({
      workload: objectRef,
      tolerations: z.array(toleration),
      command,
      cautions: z.array(z.string()),
    }),
  ),
  edits: z.array(edit),
});

const step = z.object({ text: z.string(), command });

export const retirement = z.object({
  pool: z.string(),
  stop: step.describe('How to keep the pool from making more nodes'),
  edit: edit.describe('The cordon'),
  remove: step.describe('How to delete the pool once it is drained'),
});

export type Retirement = Infer<typeof retirement>;
export type KeySuggestion = Infer<typeof keySuggestion>;
export type LabelSuggestion = Infer<typeof labelSuggestion>;
export type Dedication = Infer<typeof dedication>;
export type ControlPlaneMove = Infer<typeof controlPlaneMove>;
