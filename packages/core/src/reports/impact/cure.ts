import { counted } from '../../base/text/phrases.ts';
import { workloadNames } from '../../wording/names.ts';
import { bullets, callout, code, paragraph } from '../document/build.ts';
import type { Block, Text } from '../document/document.ts';
import type { Outcome } from '../schemas/impact.ts';
import type { Cure } from '../schemas/what-if.ts';

/** Undefined while it has not been sought, and null where none was found. */
export type SoughtCure = Cure | null | undefined;

/** Whether pods find no node now, and not only at their next restart. */
export function needsCure({ stranded, atRisk }: Pick<Outcome, 'stranded' | 'atRisk'>): boolean {
  return atRisk.total > 0 || stranded.items.some(({ when }) => when !== 'on-restart');
}

function orderText({ pool, like, count }: Cure['nodes'][number], retiring: string | undefined): Text {
  const place =
    pool === undefined ? [] : pool === retiring ? [' in another pool'] : [' in pool ', code(pool)];
  return [counted(count, 'more node'), ...place, ', like ', code(like)];
}

const STAND_INS =
  'Some pods fit only on copies of the lost nodes, as when a volume ties them to a zone. A copy replaces a node that failed, and is no help while its whole zone or pool is down.';

/** `retiring` names a pool that is to go, so that more of its nodes are no way out. */
export function cureNote(cure: SoughtCure, retiring?: string): Block[] {
  if (cure === undefined) return [];
  if (cure === null)
    return callout('More nodes did not help', { tone: 'neutral' }, [
      paragraph('In simulation, copies of the nodes that the cluster has gave these pods no place.'),
    ]);
  const { nodes, cured, remaining } = cure;
  const title = `Add ${counted(
    nodes.reduce((sum, { count }) => sum + count, 0),
    'node',
  )} first`;
  const effect =
    cured.length > 0 ? `That keeps ${workloadNames(cured)} whole` : 'That leaves fewer pods with no node';
  const isTied = nodes.some(({ pool }) => pool !== undefined && pool === retiring);
  return callout(title, { tone: 'info', icon: 'plus' }, [
    ...bullets(
      title,
      nodes.map((order) => orderText(order, retiring)),
    ),
    paragraph(
      `${effect}, as checked by simulation.${remaining.length > 0 ? ` Still short: ${workloadNames(remaining)}.` : ''}`,
    ),
    ...(nodes.some(({ lost }) => lost) ? [paragraph(STAND_INS)] : []),
    ...(isTied
      ? [
          paragraph(
            `Some pods fit only on nodes like those of ${retiring}. Give the new pool the same labels, taints and size, or change those workloads.`,
          ),
        ]
      : []),
  ]);
}
