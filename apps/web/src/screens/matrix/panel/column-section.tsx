import type { MatrixDetail } from '@taintmap/api';
import { formatTaint, isEffect, type Taint } from '@taintmap/core';
import { describeStates } from '@taintmap/core/matrix';
import type { ReactNode } from 'react';
import { usePlanActions } from '../../../plan/use-plan-actions.ts';
import { Button } from '../../../ui/button.tsx';
import { Row, Section } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { TaintChip } from '../../../ui/taint-chip.tsx';
import { DeviceTaintsOn } from '../../taints/device-taints.tsx';
import { LineLinks } from './line-links.tsx';
import styles from './panel.module.css';

type Props = Required<Pick<MatrixDetail, 'column'>>;

/** The column's taints, and the edits that can be staged on them. */
export function ColumnSection({ column }: Props): ReactNode {
  const { choice, taints, moreTaints, nodes, node, cordoned } = column;
  const { openEditor, openGuide, stage, disabledReason: unready } = usePlanActions();
  const isHiddenGroup = column.index === undefined && node === undefined;
  const disabledReason = isHiddenGroup ? 'The filters hide these nodes. Clear them to edit.' : unready;
  const remove = (taint: Taint, holders: number): void => {
    const { key, effect } = taint;
    // The other nodes may have the same key with another value. The form picks out those that have this one.
    if (holders < nodes) openEditor({ choice, taint, action: 'remove' });
    else stage({ choice, changes: [{ type: 'remove', key, effect: isEffect(effect) ? effect : undefined }] });
  };
  const action = { size: 'small', disabledReason } as const;
  const cordon = cordoned === nodes ? 'uncordon' : 'cordon';
  return (
    <Section
      level={3}
      title="Edit taints"
      description="An edit is staged, and changes nothing until it is applied."
    >
      {taints.length > 0 && (
        <ul className={styles.taints}>
          {taints.map(({ taint, staged, nodes: holders }) => (
            <li key={`${formatTaint(taint)} ${staged}`}>
              <TaintChip
                taint={taint}
                change={staged}
                wrap
                disabledReason={disabledReason}
                onPress={staged === 'removed' ? undefined : () => openEditor({ choice, taint })}
                onRemove={staged === 'removed' ? undefined : () => remove(taint, holders)}
              />
              {holders > 0 && holders < nodes && <span className="muted">on {holders}</span>}
            </li>
          ))}
          {moreTaints > 0 && <li className="muted">and {moreTaints} more</li>}
        </ul>
      )}
      <Row>
        <Button {...action} icon="plus" onPress={() => openEditor({ choice, action: 'add' })}>
          Add a taint
        </Button>
        <Button {...action} onPress={() => openEditor({ choice, action: cordon })}>
          {cordon === 'cordon' ? 'Cordon' : 'Uncordon'}
        </Button>
        <Button {...action} onPress={() => openGuide({ choice, guide: 'maintenance' })}>
          Maintenance
        </Button>
      </Row>
    </Section>
  );
}

/** Only where the panel knows every node of the column. */
export function ColumnDevices({ column: { node, names } }: Props): ReactNode {
  const nodes = node === undefined ? names.items : [node];
  return nodes.length > 0 && nodes.length >= names.total && <DeviceTaintsOn nodes={nodes} />;
}

export function ColumnNodes({ column }: Props): ReactNode {
  const { node, names } = column;
  if (names.total === 0) return null;
  if (node !== undefined) {
    return (
      <p>
        <ScreenLink screen="taints" search={{ view: 'nodes', node }}>
          The node’s pool, conditions and pods
        </ScreenLink>
      </p>
    );
  }
  return (
    <Section level={3} title="Nodes" description={describeStates(column)}>
      <LineLinks
        links={names.items.map((name) => ({ name, search: { col: `node/${name}` } }))}
        total={names.total}
      />
    </Section>
  );
}
