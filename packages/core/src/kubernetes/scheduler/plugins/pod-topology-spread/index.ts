import type { Plugin } from '../../plugin.ts';
import { filter } from './filter.ts';
import { score } from './score.ts';

export const podTopologySpread: Plugin = { name: 'PodTopologySpread', filter, score };
