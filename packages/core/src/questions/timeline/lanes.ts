import { compareText } from '../../base/compare.ts';
import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { classOfTaint, formatTaint } from '../../model/taints/identity.ts';
import { poolOf } from '../../providers/pools/index.ts';
import type { Lane } from '../../reports/schemas/timeline.ts';
import { isRoutineTaint } from './actors.ts';
import { idOf, type Entry } from './entries.ts';
import { byTime, type NodeWrite, type Period } from './records.ts';
import { CORDON, differenceOf, partsOf, stateOf, taintOf } from './state.ts';

/** No screen tells more moments apart. */
export const STEPS = 400;
const MOST_ROWS = 8;
const WRITES_PER_SLICE = 5000;

type Bar = Period & { readonly nodes: number };
type Mark = Lane['marks'][number];

/** On how many of a pool's nodes one taint was, worked out from now backward. */
class Row {
  count = 0;
  isShown = false;
  isChanged = false;
  readonly bars: Bar[] = [];
  /** Changes too close together to draw lie between these two times, and `peak` is their highest count. */
  #left: number;
  #right: number;
  #peak = 0;
  readonly #grain: number;

  constructor({ from, to }: Period) {
    this.#left = this.#right = to;
    this.#grain = (to - from) / STEPS;
  }

  #draw(from: number, to: number, nodes: number): void {
    const next = this.bars.at(-1);
    if (nodes <= 0) return;
    const isThin = (bar: Bar, beside: number): boolean =>
      bar.to - bar.from < this.#grain && bar.nodes < beside;
    if (
      next?.from === to &&
      (next.nodes === nodes || isThin({ from, to, nodes }, next.nodes) || isThin(next, nodes))
    )
      this.bars[this.bars.length - 1] = { from, to: next.to, nodes: Math.max(nodes, next.nodes) };
    else this.bars.push({ from, to, nodes });
  }

  /** The count has held since this time. */
  holdsSince(time: number, isLast = false): void {
    if (time > this.#left) return;
    if (isLast || this.#left - time >= this.#grain) {
      this.#draw(this.#left, this.#right, this.#peak);
      this.#draw(time, this.#left, this.count);
    } else {
      this.#peak = Math.max(this.#peak, this.count);
      this.#left = time;
      if (this.#right - time < this.#grain) return;
      this.#draw(time, this.#right, this.#peak);
    }
    [this.#left, this.#right, this.#peak] = [time, time, 0];
  }
}

interface Draft {
  readonly pool: string | undefined;
  nodes: number;
  readonly rows: Map<string, Row>;
  readonly marks: Map<number, Mark>;
}

export interface LaneChoice extends Period {
  readonly hasNode: (name: string) => boolean;
  readonly hasPart: (part: string) => boolean;
  readonly withRoutine: boolean;
}

/** A count of deletions is wider than its moment, and takes in the marks that it would cover. */
function spaced(marks: Iterable<Mark>, width: number): Mark[] {
  const kept: Mark[] = [];
  for (const mark of [...marks].toSorted(byTime)) {
    const last = kept.at(-1);
    if (last?.deleted && mark.time - last.time < width)
      kept[kept.length - 1] = { ...last, deleted: last.deleted + mark.deleted };
    else kept.push(mark);
  }
  return kept;
}

function finish({ pool, nodes, rows, marks }: Draft, { from, to }: Period): Lane {
  const shown = [...rows].filter(([, row]) => row.isShown);
  for (const [, row] of shown) row.holdsSince(from, true);
  const drawn = shown
    .filter(([, { bars }]) => bars.length > 0)
    .toSorted(
      ([a, first], [b, second]) => Number(second.isChanged) - Number(first.isChanged) || compareText(a, b),
    );
  const items = drawn.slice(0, MOST_ROWS).map(([part, { bars, isChanged }]) => ({
    taint: part === CORDON ? undefined : taintOf(part),
    isChanged,
    bars: bars.toReversed(),
  }));
  return {
    pool,
    nodes,
    rows: { total: drawn.length, items },
    marks: spaced(marks.values(), (to - from) / 16),
  };
}

/** A lane for each pool, those that lost pods first. `writes` are all there are, and `entries` those that are listed. */
export function* lanesOf(
  view: View,
  writes: readonly NodeWrite[],
  entries: readonly Entry[],
  choice: LaneChoice,
): Question<Lane[]> {
  const { from, to, hasNode, hasPart, withRoutine } = choice;
  const drafts = new Map<string | undefined, Draft>();
  const laneOf = (node: string, former?: string): Draft => {
    const pool = view.node(node) ? poolOf(view, { name: node })?.name : former;
    const draft = drafts.get(pool) ?? { pool, nodes: 0, rows: new Map(), marks: new Map() };
    drafts.set(pool, draft);
    return draft;
  };
  const kinds = new Map<string, string>();
  const rowOf = ({ rows }: Draft, part: string): Row => {
    let text = kinds.get(part);
    if (text === undefined)
      kinds.set(part, (text = part === CORDON ? part : formatTaint(classOfTaint(taintOf(part)))));
    let row = rows.get(text);
    if (row) return row;
    rows.set(text, (row = new Row(choice)));
    row.isShown = hasPart(text) && (withRoutine || text === CORDON || !isRoutineTaint(view, text));
    return row;
  };
  for (const node of view.nodes.filter(({ name }) => hasNode(name))) {
    const lane = laneOf(node.name);
    lane.nodes++;
    for (const part of partsOf(stateOf(node))) rowOf(lane, part).count++;
  }
  const mark = (lane: Draft, time: number, entry: Entry, deleted: number): void => {
    if (time < from || time > to) return;
    const step = Math.floor(((time - from) / (to - from)) * (STEPS / 8));
    const known = lane.marks.get(step);
    if (known && deleted === 0) return;
    lane.marks.set(
      step,
      known?.deleted ? { ...known, deleted: known.deleted + deleted } : { time, entry: idOf(entry), deleted },
    );
  };
  for (const [index, entry] of entries.entries()) {
    if (index % WRITES_PER_SLICE === 0) yield;
    const lanes = new Map(
      entry.writes.filter(({ node }) => hasNode(node)).map(({ node, pool }) => [node, laneOf(node, pool)]),
    );
    for (const lane of new Set(lanes.values())) {
      mark(lane, entry.time, entry, 0);
      for (const part of [...entry.added, ...entry.removed].filter(hasPart))
        Object.assign(rowOf(lane, part), { isShown: true, isChanged: true });
    }
    const [first] = lanes.values();
    for (const { node, time } of entry.deletions.filter(
      (each) => each.node === undefined || hasNode(each.node),
    ))
      mark(node === undefined ? (first ?? laneOf('')) : (lanes.get(node) ?? laneOf(node)), time, entry, 1);
  }
  // Churn moves a bar only where a listed entry has brought up one of its taints.
  const listed = withRoutine
    ? []
    : [...new Set(entries.flatMap(({ added, removed }) => [...added, ...removed]))];
  const keys = [
    CORDON,
    ...new Set(
      listed.filter((part) => part !== CORDON && isRoutineTaint(view, part)).map((part) => taintOf(part).key),
    ),
  ];
  const mayShow = ({ actor, event, before, after }: NodeWrite): boolean =>
    withRoutine ||
    actor !== 'routine' ||
    event !== undefined ||
    keys.some((key) => before.includes(key) || after.includes(key));
  for (const [index, write] of writes.toReversed().entries()) {
    if (index % WRITES_PER_SLICE === 0) yield;
    if (write.time < from) break;
    if (!hasNode(write.node) || !mayShow(write)) continue;
    const { added, removed } = differenceOf(write);
    for (const part of [...added, ...removed]) {
      const row = rowOf(laneOf(write.node, write.pool), part);
      row.holdsSince(write.time);
      row.count += added.includes(part) ? -1 : 1;
    }
  }
  const deletedIn = ({ marks }: Lane): number => marks.reduce((sum, { deleted }) => sum + deleted, 0);
  return [...drafts.values()]
    .map((draft) => finish(draft, choice))
    .filter(({ rows, marks }) => rows.total + marks.length > 0)
    .toSorted(
      (a, b) =>
        deletedIn(b) - deletedIn(a) ||
        Math.sign(b.marks.length) - Math.sign(a.marks.length) ||
        compareText(a.pool ?? '~', b.pool ?? '~'),
    );
}
