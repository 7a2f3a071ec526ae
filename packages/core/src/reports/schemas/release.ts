import * as z from 'zod';
import { VERSION_ORIGINS } from '../../model/version.ts';

export const kubernetesRelease = z
  .object({ version: z.string(), from: z.enum(VERSION_ORIGINS), isNewerThanKnown: z.boolean() })
  .describe('The release whose rules are followed, and where that was learnt');
