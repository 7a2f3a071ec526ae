import { counted, formatCount } from '@taintmap/core';
import { flowEnds, fullness, groupLabel, leftOut, poolLabel } from '@taintmap/core/reports';
import type { PoolRoom, Room } from '@taintmap/core/schemas';
import { useState, type ReactNode } from 'react';
import { Icon } from '../ui/icon.tsx';
import { LongList } from './long-list.tsx';
import styles from './room.module.css';
import { TextView } from './text.tsx';

const FEW_POOLS = 4;

type Group = PoolRoom['groups'][number];
type Bar = Group['bars'][number];

function describeBar({ node, nodes, before, after, podsIn, podsOut }: Bar): string {
  const moves = [
    podsOut > 0 && `${counted(podsOut, 'pod')} out`,
    podsIn > 0 && `${counted(podsIn, 'pod')} in`,
  ];
  const name = nodes > 1 ? `${node} and ${formatCount(nodes - 1)} like it` : node;
  return [`${name}: ${before}% → ${after}%`, ...moves.filter(Boolean)].join(', ');
}

function Bars({
  group,
  onPoint,
}: {
  readonly group: Group;
  readonly onPoint: (bar?: Bar) => void;
}): ReactNode {
  const height = (share: number): { height: string } => ({
    height: share > 0 ? `max(2px, ${Math.min(share, 100)}%)` : '0',
  });
  return (
    <figure className={styles.group} data-change={group.change} style={{ flexGrow: group.bars.length }}>
      <div className={styles.bars} onPointerLeave={() => onPoint()}>
        {group.bars.map((bar) => (
          <span key={bar.node} role="img" aria-label={describeBar(bar)} onPointerEnter={() => onPoint(bar)}>
            <span
              data-part={bar.after > bar.before ? 'gained' : 'freed'}
              style={height(Math.max(bar.before, bar.after))}
            />
            <span data-part="kept" style={height(Math.min(bar.before, bar.after))} />
          </span>
        ))}
      </div>
      <figcaption>{groupLabel(group)}</figcaption>
    </figure>
  );
}

function Pool({ pool }: { readonly pool: PoolRoom }): ReactNode {
  const [pointed, setPointed] = useState<Bar>();
  return (
    <li>
      <p className={styles.title}>
        <strong className="mono">{poolLabel(pool)}</strong>
        <span className="muted truncate">{pointed ? describeBar(pointed) : fullness(pool)}</span>
      </p>
      <div className={styles.groups}>
        {pool.groups.map((group) => (
          <Bars key={group.change} group={group} onPoint={setPointed} />
        ))}
      </div>
    </li>
  );
}

/** A bar is a node, as full as its pods' requests make it. */
export function RoomPicture({ pools }: Pick<Room, 'pools'>): ReactNode {
  const label = 'Room in each pool';
  const isShared = pools.items.some(({ groups }) => groups.some(({ nodes, bars }) => nodes > bars.length));
  return (
    <LongList list={{ ...pools, label, noun: 'pool', few: FEW_POOLS }}>
      {(shown) => (
        <div className={styles.frame}>
          <ul aria-label={label}>
            {shown.map((pool) => (
              <Pool key={pool.pool ?? ''} pool={pool} />
            ))}
          </ul>
          <p className={styles.legend}>
            <span>
              <i data-part="kept" /> Stays
            </span>
            <span>
              <i data-part="gained" /> Arrives
            </span>
            <span>
              <i data-part="freed" /> Leaves
            </span>
            <span>
              <i /> Free
            </span>
            <span>
              {isShared ? 'A bar is one node, or several that are about as full.' : 'A bar is one node.'}
            </span>
          </p>
        </div>
      )}
    </LongList>
  );
}

export function FlowPicture({ flows }: Pick<Room, 'flows'>): ReactNode {
  const most = Math.max(...flows.items.map(({ pods }) => pods));
  const more = leftOut({ ...flows, noun: 'move' });
  return (
    <ul className={styles.flows} aria-label="Where the pods go">
      {flows.items.map((flow, at) => {
        const [from, to] = flowEnds(flow);
        return (
          <li key={at}>
            <span>
              <TextView text={from} />
            </span>
            <Icon name="arrow-right" size={12} />
            <span>
              <TextView text={to} />
            </span>
            <span>
              <i
                data-part={flow.to ? 'gained' : 'unplaced'}
                style={{ width: `max(3px, ${(100 * flow.pods) / most}%)` }}
              />
            </span>
            <span>{counted(flow.pods, 'pod')}</span>
          </li>
        );
      })}
      {more && <li className="muted">{more}</li>}
    </ul>
  );
}
