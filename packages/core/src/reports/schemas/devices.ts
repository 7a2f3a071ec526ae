import * as z from 'zod';
import { firstOf, firstShown, taint, type Infer } from './basics.ts';

export const deviceTaint = z
  .object({
    taint,
    rule: z.string().optional().describe('The DeviceTaintRule that sets it. Absent where the driver does'),
    driver: z.string(),
    devices: firstOf(
      z.object({
        name: z.string(),
        pool: z.string(),
        node: z.string().optional().describe('Absent where several nodes can use it'),
      }),
    ),
    holders: firstShown(
      z.object({ namespace: z.string(), name: z.string(), isEvicted: z.boolean() }),
    ).describe('The pods that use those devices, the evicted ones first'),
  })
  .meta({ id: 'DeviceTaint' });

export type DeviceTaintRow = Infer<typeof deviceTaint>;
