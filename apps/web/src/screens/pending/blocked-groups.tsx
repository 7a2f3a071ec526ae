import type { Explanation } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { Row } from '../../ui/layout.tsx';
import styles from './explanation.module.css';
import { NodeNames } from './node-names.tsx';

const FEW = 4;

export function BlockedGroups({ explanation }: { readonly explanation: Explanation }): ReactNode {
  const { blocked, blockedGroups } = explanation;
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? blocked : blocked.slice(0, FEW);
  return (
    <>
      <ul className={styles.groups} aria-label="Blocked nodes">
        {shown.map(({ nodes, blockers }) => (
          <li key={nodes.names[0]}>
            <p>
              <strong>{counted(nodes.count, 'node')}</strong> <NodeNames nodes={nodes} />
            </p>
            <dl className={styles.blockers}>
              {blockers.map(({ label, detail }, index) => (
                <div key={index}>
                  <dt className="muted">{label}</dt>
                  <dd>{detail}</dd>
                </div>
              ))}
            </dl>
          </li>
        ))}
      </ul>
      {blocked.length > FEW && (
        <Row>
          <Button size="small" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
            {isOpen ? 'Show only the nearest' : `Show ${counted(blocked.length - FEW, 'more group')}`}
          </Button>
          {isOpen && blockedGroups > blocked.length && (
            <span className="muted">
              <code>taintmap explain -o json</code> lists all {counted(blockedGroups, 'group')}.
            </span>
          )}
        </Row>
      )}
    </>
  );
}
