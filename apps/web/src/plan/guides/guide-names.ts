import type { IconName } from '../../ui/icon-paths.ts';
import type { GuideRequest } from '../panel-store.ts';

interface GuideName {
  readonly guide: GuideRequest['guide'];
  readonly title: string;
  readonly detail: string;
  readonly icon: IconName;
}

export const GUIDE_NAMES: readonly GuideName[] = [
  {
    guide: 'dedicate',
    title: 'Dedicate nodes to a workload',
    detail: 'Label, toleration, selector and taint together',
    icon: 'shield',
  },
  {
    guide: 'maintenance',
    title: 'Take nodes out for maintenance',
    detail: 'Cordon, then a drain that respects budgets',
    icon: 'node',
  },
  {
    guide: 'control-plane',
    title: 'Move from master to control-plane',
    detail: 'Tolerations first, then the taint',
    icon: 'arrow-right',
  },
];
