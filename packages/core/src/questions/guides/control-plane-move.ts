import type { Question } from '../../base/question.ts';
import { UserError } from '../../base/user-error.ts';
import type { View } from '../../cluster/view.ts';
import { workloadsOf, type Workload } from '../../cluster/workloads.ts';
import { refOf } from '../../model/object.ts';
import type { Node } from '../../model/records.ts';
import { EFFECTS, type Effect, type Taint, type Toleration } from '../../model/taint.ts';
import { matchingToleration } from '../../model/taints/matching.ts';
import { isControlPlaneNode } from '../../providers/catalogue/index.ts';
import { isOpenShift } from '../../providers/platforms/openshift.ts';
import type { ControlPlaneMove } from '../../reports/schemas/guides.ts';
import type { Edit } from '../../simulation/plan/index.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { changeCautions, changeCommand, obstacleOf, playChange, templateChange } from './template-change.ts';

const OLD_KEY = 'node-role.kubernetes.io/master';
const NEW_KEY = 'node-role.kubernetes.io/control-plane';

const MOST_WORKLOADS = 200;
/** So many of their rollouts are played. */
const MOST_PLAYED = 20;

/** There is no command for a bare pod or a Job, whose manifest has to be changed where it is kept. */
type TolerationStep = ControlPlaneMove['workloads']['items'][number];

function taintWith(node: Node, key: string, effect: Effect): Taint | undefined {
  return node.taints.find((taint) => taint.key === key && taint.effect === effect);
}

function editsFor(view: View, effect: Effect): Edit[] {
  const old = view.nodes.filter((node) => taintWith(node, OLD_KEY, effect));
  const removal = { type: 'remove', key: OLD_KEY, effect } as const;
  // One edit is one write, so a node is never without both taints.
  const edit = (hasNew: boolean, changes: Edit['changes']): Edit => ({
    nodes: old
      .filter((node) => Boolean(taintWith(node, NEW_KEY, effect)) === hasNew)
      .map(({ name, uid }) => ({ name, uid })),
    chosenBy: `taint ${OLD_KEY}:${effect}`,
    changes,
  });
  return [
    edit(false, [{ type: 'add', taint: { key: NEW_KEY, effect } }, removal]),
    edit(true, [removal]),
  ].filter(({ nodes }) => nodes.length > 0);
}

function neededBy(workload: Workload, old: readonly Taint[]): Toleration[] {
  const { controller, podGroups } = workload;
  const written =
    (controller ? controller.template.spec?.tolerations : podGroups[0]?.[0]?.spec.tolerations) ?? [];
  return EFFECTS.flatMap((effect): Toleration[] => {
    const match = old.flatMap(
      (taint) => (taint.effect === effect && matchingToleration(written, taint)) || [],
    )[0];
    if (!match || matchingToleration(written, { key: NEW_KEY, effect })) return [];
    const { tolerationSeconds } = match;
    return [
      {
        key: NEW_KEY,
        operator: 'Exists',
        effect,
        ...(tolerationSeconds !== undefined && { tolerationSeconds }),
      },
    ];
  });
}

function* stepFor(
  view: View,
  { workload, tolerations }: { readonly workload: Workload; readonly tolerations: Toleration[] },
  isPlayed: boolean,
  destination: Destination | undefined,
): Question<TolerationStep> {
  const { controller } = workload;
  const step = { workload: refOf(workload), tolerations };
  if (!controller || controller.kind === 'Job') return { ...step, cautions: [] };
  const proposed = templateChange(view, controller, { tolerations });
  const played = isPlayed && !controller.custom ? yield* playChange(view, proposed) : undefined;
  const change = { ...proposed, delivery: played?.delivery ?? proposed.delivery };
  const obstacle = played && obstacleOf(played.result);
  const cautions = [
    ...changeCautions(view, change),
    ...(obstacle ? [`Its rollout would stall. ${obstacle}`] : []),
  ];
  return { ...step, command: changeCommand(destination, change), cautions };
}

export function* controlPlaneMove(
  view: View,
  destination: Destination | undefined,
): Question<ControlPlaneMove> {
  if (isOpenShift(view)) {
    const cause = `OpenShift keeps the taint ${OLD_KEY}, and its own components depend on it.`;
    throw new UserError('invalid-input', cause, 'Leave it in place.');
  }
  const has = (node: Node, key: string): boolean => node.taints.some((taint) => taint.key === key);
  const nodes = view.nodes.filter((node) => has(node, OLD_KEY));
  const carried = nodes.flatMap(({ taints }) => taints.filter(({ key }) => key === OLD_KEY));
  // With the taint gone from the nodes, workloads that still name only the old key are locked out already.
  const old = carried.length > 0 ? carried : [{ key: OLD_KEY, effect: 'NoSchedule' }];
  const untainted = view.nodes.filter(
    (node) => isControlPlaneNode(node) && !has(node, OLD_KEY) && !has(node, NEW_KEY),
  );
  const needy = workloadsOf(view)
    .map((workload) => ({ workload, tolerations: neededBy(workload, old) }))
    .filter(({ tolerations }) => tolerations.length > 0);
  const items: TolerationStep[] = [];
  for (const each of needy.slice(0, MOST_WORKLOADS))
    items.push(yield* stepFor(view, each, items.length < MOST_PLAYED, destination));
  return {
    nodes: nodes.map(({ name }) => name),
    leftUntainted: untainted.map(({ name }) => name),
    workloads: { total: needy.length, items },
    edits: EFFECTS.flatMap((effect) => editsFor(view, effect)),
  };
}
