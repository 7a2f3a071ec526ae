import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import { firstShown, isShown, type Audience } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import type { Workload } from '../../cluster/workloads.ts';
import { refOf } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { formatToleration } from '../../model/taints/identity.ts';
import { blocksScheduling, matchingToleration, passesTaints } from '../../model/taints/matching.ts';
import { acceleratorsOf, holdsAcceleratorRoom } from '../../providers/accelerators.ts';
import type { MatrixAudit } from '../../reports/schemas/matrix.ts';
import { nodesOf, type Column } from './columns.ts';
import { misplacedAmong } from './misplaced.ts';
import { lastingSetsOf } from './node-facts.ts';
import { allRowClasses, ROWS_A_STEP, tolerationsOf } from './rows.ts';

const MOST_LISTED = 10;

class Tally {
  readonly #pods = new Map<Workload, number>();

  add(workload: Workload, pods: number): void {
    this.#pods.set(workload, (this.#pods.get(workload) ?? 0) + pods);
  }

  addAny(workload: Workload, { length }: readonly Pod[]): void {
    if (length > 0) this.add(workload, length);
  }

  listFor(audience: Audience): MatrixAudit['present'] {
    const sorted = [...this.#pods]
      .toSorted(([, a], [, b]) => b - a)
      .map(([workload, pods]) => ({ workload, pods }));
    return firstShown(audience, sorted, MOST_LISTED, ({ workload, pods }) => ({ ...refOf(workload), pods }));
  }
}

/** The tolerations that get a pod past the first set of taints that it can pass. */
function keysTo(
  sets: readonly (readonly Taint[])[],
  tolerations: readonly Toleration[],
): Toleration[] | undefined {
  const passed = sets.find((taints) => passesTaints(tolerations, taints))?.filter(blocksScheduling);
  return passed && [...new Set(passed.flatMap((taint) => matchingToleration(tolerations, taint) ?? []))];
}

/** Who may enter some nodes and who is there. Transient taints keep nobody out here. */
export function* auditOf(view: View, column: Column): Question<MatrixAudit> {
  const [nodes, { nextTaints }] = [nodesOf(column), column.branch];
  const { audience } = view;
  const sets = nextTaints ? [nextTaints] : lastingSetsOf(view, nodes);
  const keysOf = memoize((tolerations: readonly Toleration[]) => keysTo(sets, tolerations));
  const hosts = new Map(nodes.map((node) => [node.name, node]));
  const isHere = ({ nodeName = '' }: Pod): boolean => hosts.has(nodeName);
  const holdsRoom = (pod: Pod): boolean => holdsAcceleratorRoom(pod, hosts.get(pod.nodeName ?? ''));
  const [present, despite, withoutAccelerator] = [new Tally(), new Tally(), new Tally()];
  const admitted: { workload: Workload; pods: number; keys: Toleration[] }[] = [];
  for (const [position, row] of view.common.memo(allRowClasses).entries()) {
    if (position % ROWS_A_STEP === 0) yield;
    const { workload } = row;
    const [here, keys] = [row.pods.filter(isHere), keysOf(tolerationsOf(view.common, row))];
    if (keys) admitted.push({ workload, pods: here.length, keys });
    present.addAny(workload, here);
    despite.addAny(workload, misplacedAmong(view, here).despite);
    withoutAccelerator.addAny(workload, here.filter(holdsRoom));
  }
  // Those whom the nodes are meant for come before those who may go anywhere.
  const isByWildcard = (way: Readonly<typeof admitted>): boolean =>
    way.some(({ keys }) => keys.some(({ key }) => !key));
  const ways = groupsOf(admitted, ({ keys }) => keys.map(formatToleration).join())
    .toSorted((a, b) => Number(isByWildcard(a)) - Number(isByWildcard(b)) || b.length - a.length)
    // A toleration is shown where one of the audience's own workloads has it.
    .map((way) => ({
      way,
      workload: (way.find(({ workload }) => isShown(audience, workload)) ?? way[0]).workload,
    }));
  return {
    entries: firstShown(audience, ways, MOST_LISTED, ({ way }) => {
      const tally = new Tally();
      for (const { workload, pods } of way) tally.add(workload, pods);
      return { tolerations: way[0].keys, workloads: tally.listFor(audience) };
    }),
    present: present.listFor(audience),
    despite: despite.listFor(audience),
    withoutAccelerator: nodes.some((node) => acceleratorsOf(node).length > 0)
      ? withoutAccelerator.listFor(audience)
      : undefined,
  };
}
