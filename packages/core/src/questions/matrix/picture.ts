import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import type { Pod } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { verdictOf, VERDICTS } from '../../model/taints/verdict.ts';
import type { MatrixPicture } from '../../reports/schemas/matrix.ts';
import type { Range } from './axis.ts';
import { nameOfNodes } from './column-names.ts';
import { countsOf } from './counts.ts';
import { layOut, type Layout } from './layout.ts';
import { misplacedAmong } from './misplaced.ts';
import { pendingAmong, ROWS_A_STEP, tolerationsOf } from './rows.ts';
import type { MatrixSpec, Views } from './spec.ts';
import { formerVerdict, type TaintChange } from './staged.ts';
import { Strips, type Band, type WantedStrips } from './strips.ts';

export interface PictureRequest extends MatrixSpec {
  readonly rows: WantedStrips;
  readonly columns: WantedStrips;
}

type Mark = MatrixPicture['misplaced'][number];

const MOST_PAIRS = 1_000_000;
/** How many strips one mark covers, each way. */
const MARK_SIZE = 2;
const LETTERS = 'abcdef';

function cutColumns(
  layout: Layout,
  wanted: WantedStrips,
): [Strips<TaintChange>, Map<string, number>, Band[]] {
  const { current, planned, groups } = layout;
  const strips = new Strips<TaintChange>(wanted, layout.columns.total);
  const kinds = new Map<object, TaintChange[]>();
  const indexes = new Map<string, number>();
  const bands = groups.groups.map(({ title, nodes }) => {
    const start = indexes.size;
    for (const { name, taints: after } of nodes) {
      const before = current.node(name)?.taints ?? after;
      const known = kinds.get(after) ?? [];
      let kind = known.find((each) => each.before === before);
      if (!kind) kinds.set(after, [...known, (kind = { before, after })]);
      strips.add({ start: indexes.size, count: 1 }, kind);
      indexes.set(name, indexes.size);
    }
    return { start, count: nodes.length, title: () => title ?? nameOfNodes(planned, nodes) };
  });
  return [strips, indexes, bands];
}

type RowKind = Readonly<Record<'tolerations' | 'former', readonly Toleration[]>>;

const rowKindOf = memoize((tolerations: readonly Toleration[]) =>
  memoize((former: readonly Toleration[]): RowKind => ({ tolerations, former })),
);

function digitOf(lists: readonly RowKind[], kinds: readonly TaintChange[]): string {
  let [best, isChanged] = [0, false];
  for (const { tolerations, former } of lists) {
    for (const kind of kinds) {
      best = Math.max(best, VERDICTS.indexOf(verdictOf(tolerations, kind.after).verdict));
      const mayDiffer = kind.before !== kind.after || former !== tolerations;
      if (mayDiffer && formerVerdict(tolerations, [kind], former)) isChanged = true;
    }
  }
  return isChanged ? LETTERS.charAt(best) : String(best);
}

/**
 * Pods by nodes, too many to label: each axis is cut into strips, and alike strips share a class. Verdicts are
 * merged within a strip. Pods are not: every misplaced one has a mark on it or beside it.
 */
export function* matrixPicture(views: Views, request: PictureRequest): Question<MatrixPicture> {
  const layout = yield* layOut(views, { ...request, expand: true, allRules: false });
  const { planned } = layout;
  const [across, nodeIndexes, columnBands] = cutColumns(layout, request.columns);
  const down = new Strips<RowKind>(request.rows, layout.rows.total);
  const running = Array.from({ length: down.strips }, () => new Set<number>());
  const pending = new Set<number>();
  const marks = new Map<number, Mark>();

  function markPods(pods: readonly Pod[], { start }: Range): void {
    const { despite, transient } = misplacedAmong(planned, pods);
    const setOf = (some: readonly Pod[]): Set<Pod> | undefined =>
      some.length > 0 ? new Set(some) : undefined;
    const [against, held, waiting] = [setOf(despite), setOf(transient), setOf(pendingAmong(pods))];
    for (const [offset, pod] of pods.entries()) {
      const [row, column = -1] = [start + offset, nodeIndexes.get(pod.nodeName ?? '')];
      const [y, x] = [down.stripOf(row), across.stripOf(column)];
      if (y !== undefined && waiting?.has(pod)) pending.add(y);
      if (y === undefined || x === undefined) continue;
      running[y]?.add(x);
      if (!against?.has(pod) && !held?.has(pod)) continue;
      const size = (strips: Strips<unknown>): number => (strips.isExact ? 1 : MARK_SIZE);
      const key = Math.floor(y / size(down)) * across.strips + Math.floor(x / size(across));
      if (marks.get(key)?.isTransient !== false)
        marks.set(key, { row, column, isTransient: !against?.has(pod) });
    }
  }

  const rowBands: Band[] = [];
  let [line, seen] = [0, 0];
  for (const { title, members, workloads } of layout.blocks) {
    const start = line;
    for (const row of members) {
      if (++seen % ROWS_A_STEP === 0) yield;
      const range = { start: line, count: Math.max(1, row.pods.length) };
      line += range.count;
      const tolerations = tolerationsOf(planned, row);
      const former = layout.formerTolerations?.get(row.workload.key) ?? tolerations;
      if (down.add(range, rowKindOf(tolerations)(former))) markPods(row.pods, range);
    }
    const { namespace, name } = members[0].workload;
    rowBands.push({
      start,
      count: line - start,
      title: () => (workloads > 1 ? title : `${namespace}/${name}`),
    });
  }

  const isSampled = down.weight * across.weight > MOST_PAIRS;
  const [rows, columns] = [down.finish(rowBands, isSampled), across.finish(columnBands, isSampled)];
  const verdicts: string[] = [];
  for (const lists of rows.kinds) {
    yield;
    verdicts.push(columns.kinds.map((kinds) => digitOf(lists, kinds)).join(''));
  }
  return {
    revision: views.current.revision,
    counts: countsOf(layout),
    rows: rows.axis,
    columns: columns.axis,
    verdicts,
    isSampled,
    running: running.map((strips) => [...strips]),
    pending: [...pending],
    misplaced: [...marks.values()],
  };
}
