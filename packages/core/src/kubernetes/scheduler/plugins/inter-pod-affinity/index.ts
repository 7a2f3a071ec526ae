import type { Plugin } from '../../plugin.ts';
import { filter } from './filter.ts';
import { score } from './score.ts';

export const interPodAffinity: Plugin = { name: 'InterPodAffinity', filter, score };
