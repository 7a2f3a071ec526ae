import type { MatrixDetail, MatrixSpec } from '@taintmap/api';
import { classOfTaint, counted, formatTaint, formatToleration, listed } from '@taintmap/core';
import { describeCell, verdictText } from '@taintmap/core/matrix';
import { useEffect, useState, type ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { useStore, type Store } from '../../state/store.ts';
import { Icon } from '../../ui/icon.tsx';
import type { Point } from './grid/geometry.ts';
import { VERDICT_LOOKS } from './looks.ts';
import styles from './matrix.module.css';
import { columnTitle, rowTitle, whereabouts } from './panel/titles.ts';

/** A cell, and where in the window the pointer entered it. */
export interface Hover extends Point {
  readonly x: number;
  readonly y: number;
}

type Found = Required<Omit<MatrixDetail, 'audit'>>;

const PAUSE_MS = 160;
const GAP = 16;
const MOST_REASONS = 4;

function reasonOf(
  { pairs }: Found['cell']['pairings']['items'][number],
  { tolerations }: Found['row'],
): string {
  const missed = pairs
    .filter(({ match }) => match === undefined)
    .map(({ taint }) => formatTaint(classOfTaint(taint)));
  if (missed.length > 0) return `does not tolerate ${listed(missed, 2)}`;
  const used = pairs.flatMap(({ match = -1 }) => tolerations[match]?.toleration ?? []).map(formatToleration);
  return used.length > 0 ? `by the toleration ${listed([...new Set(used)], 2)}` : 'no taints';
}

function Reasons({ row, column, cell }: Found): ReactNode {
  const { total, items } = cell.pairings;
  const shown = items.toSorted((a, b) => b.nodes.total - a.nodes.total).slice(0, MOST_REASONS);
  return (
    <>
      <p>
        <strong>{rowTitle(row)}</strong> <span className="muted">{whereabouts(row)}</span>
      </p>
      <p>
        <strong>{columnTitle(column)}</strong>: {describeCell(cell, column.nodes)}
      </p>
      <ul>
        {cell.workloads !== undefined && <li className="muted">For {row.example}:</li>}
        {shown.map((pairing) => (
          <li key={pairing.nodes.items[0] ?? ''} data-tone={VERDICT_LOOKS[pairing.verdict].tone}>
            <Icon name={VERDICT_LOOKS[pairing.verdict].icon} size={12} />
            <span>
              {verdictText(pairing)}
              {total > 1 &&
                ` on ${pairing.nodes.total === 1 ? pairing.nodes.items[0] : counted(pairing.nodes.total, 'node')}`}
              : {reasonOf(pairing, row)}
            </span>
          </li>
        ))}
        {total > shown.length && (
          <li className="muted">and {counted(total - shown.length, 'more set')} of taints</li>
        )}
        {cell.rules?.obstacles.slice(0, 2).map(({ detail }) => (
          <li key={detail}>{detail}</li>
        ))}
      </ul>
    </>
  );
}

/** The pair under the pointer, and the reason for its verdict. The panel tells the keyboard the same. */
export function HoverCard({
  spec,
  hovered,
}: {
  readonly spec: MatrixSpec;
  readonly hovered: Store<Hover | undefined>;
}): ReactNode {
  const hover = useStore(hovered);
  const [rested, setRested] = useState<Hover>();
  useEffect(() => {
    const timer = setTimeout(() => setRested(hover), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [hover]);
  const enabled = hover !== undefined && hover === rested;
  const at = rested && { row: rested.row, column: rested.column };
  const { data } = useQuestion(
    'POST /sources/:source/matrix/detail',
    { ...spec, at },
    { enabled, keepPrevious: false },
  );
  const { row, column, cell } = data ?? {};
  if (!enabled || !row || !column || !cell) return null;
  const { x, y } = hover;
  const style = {
    ...(x < innerWidth * 0.6 ? { left: x + GAP } : { right: innerWidth - x + GAP }),
    ...(y < innerHeight * 0.7 ? { top: y + GAP } : { bottom: innerHeight - y + GAP }),
  };
  return (
    <div role="tooltip" className={styles.card} style={style}>
      <Reasons row={row} column={column} cell={cell} />
    </div>
  );
}
