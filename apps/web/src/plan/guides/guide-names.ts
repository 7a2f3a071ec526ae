import { useIsLimited } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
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
    guide: 'what-if',
    title: 'What if',
    detail: 'Lose or drain nodes, a pool or a zone. Nothing is written',
    icon: 'help',
  },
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
    guide: 'retire',
    title: 'Retire a pool',
    detail: 'Make room, stop its growth, cordon and drain',
    icon: 'eject',
  },
  {
    guide: 'control-plane',
    title: 'Move from master to control-plane',
    detail: 'Tolerations first, then the taint',
    icon: 'arrow-right',
  },
];

/** The move from master is offered only while a node has the old taint, or a workload tolerates only that. */
export function useOfferedGuides(): readonly GuideName[] {
  const isLimited = useIsLimited();
  const { data } = useQuestion(
    'POST /sources/:source/guides/control-plane',
    {},
    { plan: null, enabled: !isLimited },
  );
  const hasMaster = data !== undefined && data.nodes.length + data.workloads.total > 0;
  return GUIDE_NAMES.filter(
    ({ guide }) => (hasMaster || guide !== 'control-plane') && !(isLimited && guide === 'retire'),
  );
}
