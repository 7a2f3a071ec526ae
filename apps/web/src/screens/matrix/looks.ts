import { counted, formatSeconds, type Verdict } from '@taintmap/core';
import { admittedOf, despiteOf } from '@taintmap/core/matrix';
import type { MatrixCell } from '@taintmap/core/schemas';
import type { IconName } from '../../ui/icon-paths.ts';
import type { Tone } from '../../ui/tone.ts';

interface VerdictLook {
  /** Where it is named: the three refusals share their effect's shape. */
  readonly icon: IconName;
  readonly tone: Tone;
  readonly meaning: string;
  /** In a cell. Being kept out is ordinary, so it has no fill and the smallest of marks. */
  readonly fill?: string;
  readonly mark?: IconName;
}

export const VERDICT_LOOKS: Readonly<Record<Verdict, VerdictLook>> = {
  untainted: { icon: 'dot', tone: 'success', fill: 'cell-open', meaning: 'There are no taints.' },
  tolerated: {
    icon: 'check',
    tone: 'success',
    fill: 'cell-tolerated',
    mark: 'check',
    meaning: 'Every taint is tolerated.',
  },
  avoided: {
    icon: 'wave',
    tone: 'info',
    fill: 'cell-avoided',
    mark: 'wave',
    meaning: 'A PreferNoSchedule taint sends new pods elsewhere if it can.',
  },
  timed: {
    icon: 'clock',
    tone: 'timed',
    fill: 'cell-timed',
    mark: 'clock',
    meaning: 'A NoExecute taint is tolerated only for a time.',
  },
  blocked: { icon: 'ban', tone: 'neutral', mark: 'dot', meaning: 'A NoSchedule taint keeps new pods out.' },
  evicted: {
    icon: 'eject',
    tone: 'neutral',
    mark: 'minus',
    meaning: 'A NoExecute taint keeps pods out, and would delete any that were there.',
  },
};

/** Colours are tokens, without their dashes. */
export interface Tile {
  readonly fill?: string;
  readonly ink: string;
  readonly mark?: IconName;
  /** What it says where there is room. */
  readonly note?: string;
}

function noteOf(
  { verdict, seconds, admitted, workloads, fit }: MatrixCell,
  nodes: number,
): string | undefined {
  if (fit !== undefined) return `${fit} of ${nodes} fit`;
  if (workloads) return counted(workloads, 'workload');
  // A few closed nodes are ordinary: the cut corner tells of them, and the header counts them.
  if (admitted && admitted < nodes * 0.75) return `${admitted} of ${counted(nodes, 'node')}`;
  return verdict === 'timed' && seconds !== undefined ? formatSeconds(seconds) : undefined;
}

export function tileOf(cell: MatrixCell, nodes: number): Tile {
  const verdict = cell.typical ?? cell.verdict;
  const { fill, mark, tone } = VERDICT_LOOKS[verdict];
  const isLetIn = admittedOf(cell, nodes) > 0;
  const note = isLetIn ? noteOf(cell, nodes) : undefined;
  if (cell.pods) {
    if (despiteOf(cell) === cell.pods) return { fill: 'danger-solid', ink: 'on-solid' };
    if (cell.misplaced === cell.pods) return { fill: 'cell-held', ink: 'cell-on-held', note };
    return { fill: verdict === 'timed' ? 'cell-expiring' : 'cell-runs', ink: 'cell-on-runs', note };
  }
  if (!isLetIn) return { ink: 'cell-out', mark };
  return cell.fit === 0 ? { ink: 'text-faint', mark: 'close', note } : { fill, ink: tone, mark, note };
}

export interface LegendEntry {
  /** A cell, which is painted as the grid paints its own, or a plain colour of the map. */
  readonly sample: MatrixCell | string;
  readonly label: string;
  readonly meaning: string;
}

interface Meaning extends Omit<LegendEntry, 'sample'> {
  /** Each is absent where that view does not show it. */
  readonly cell?: MatrixCell;
  readonly colour?: string;
  readonly onlyWith?: 'allRules' | 'hasPlan' | 'compare';
}

const CHANGED = { cell: { verdict: 'blocked', was: 'untainted' }, colour: 'accent-line' } as const;

const MEANINGS: readonly Meaning[] = [
  {
    cell: { verdict: 'tolerated', pods: 3 },
    colour: 'cell-dot',
    label: 'runs here',
    meaning: 'Pods are on these nodes.',
  },
  ...(['tolerated', 'untainted', 'avoided', 'timed', 'blocked', 'evicted'] as const).map((verdict) => {
    const { fill, meaning } = VERDICT_LOOKS[verdict];
    return { cell: { verdict }, colour: fill, label: verdict, meaning };
  }),
  {
    cell: { verdict: 'untainted', fit: 0 },
    onlyWith: 'allRules',
    label: 'other rule',
    meaning: 'The taints let it in, and another rule keeps it out.',
  },
  {
    cell: { verdict: 'blocked', admitted: 1, typical: 'untainted' },
    label: 'some differ',
    meaning: 'Not every node of the column, or workload of the line, has this verdict.',
  },
  {
    cell: { verdict: 'blocked', pods: 1, misplaced: 1, transient: 1 },
    colour: 'cell-held',
    label: 'on a closed node',
    meaning: 'Their node takes no new pods for now: it is cordoned, has failed or is being replaced.',
  },
  {
    cell: { verdict: 'blocked', pods: 1, misplaced: 1 },
    colour: 'danger-solid',
    label: 'despite a taint',
    meaning: 'They were placed before the taint came, and could not be placed here again.',
  },
  { colour: 'cell-held', label: 'Pending, in the margin', meaning: 'Those rows hold a Pending pod.' },
  {
    ...CHANGED,
    onlyWith: 'hasPlan',
    label: 'changed by the plan',
    meaning: 'The staged plan changes the verdict.',
  },
  {
    ...CHANGED,
    onlyWith: 'compare',
    label: 'changed',
    meaning: 'The other side of the comparison changes the verdict.',
  },
];

export function legendOf(view: {
  allRules?: boolean;
  hasPlan: boolean;
  compare?: string;
  isMap: boolean;
}): LegendEntry[] {
  const shown = { ...view, hasPlan: view.hasPlan && !view.compare };
  return MEANINGS.flatMap(({ cell, colour, onlyWith, ...words }) => {
    const sample = shown.isMap ? colour : cell;
    return sample && (!onlyWith || shown[onlyWith]) ? { sample, ...words } : [];
  });
}
