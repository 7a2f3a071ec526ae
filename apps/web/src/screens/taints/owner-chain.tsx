import type { Ownership, PoolTaint } from '@taintmap/api';
import { formatTaint, nameKey } from '@taintmap/core';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Row, Stack } from '../../ui/layout.tsx';
import { ChipList, TaintChip } from '../../ui/taint-chip.tsx';
import styles from './taints.module.css';

export function PoolChips({
  taints,
  note,
}: {
  readonly taints: readonly PoolTaint[];
  readonly note?: string;
}): ReactNode {
  return taints.map((taint) => (
    <span key={formatTaint(taint)} className={styles.marked}>
      <TaintChip taint={taint} />
      {(note ?? taint.propagation) && <span className={styles.aside}>{note ?? taint.propagation}</span>}
    </span>
  ));
}

function Link({ link }: { readonly link: Ownership['chain'][number] }): ReactNode {
  return (
    <li data-decides={link.decides || undefined}>
      <Row>
        <strong>{link.kind}</strong>
        <code>{nameKey(link.namespace, link.name)}</code>
        {link.decides && <Badge tone="accent">Decides the taints</Badge>}
        {!link.read && <Badge icon="help">Not read</Badge>}
      </Row>
      {link.taints.length > 0 && (
        <>
          <code className="muted">{link.path}</code>
          <ChipList>
            <PoolChips taints={link.taints} />
          </ChipList>
        </>
      )}
    </li>
  );
}

/** From a node, or a pool, to its top-most owner. */
export function OwnerChain({
  ownership: { chain, notes },
  node,
}: {
  readonly ownership: Ownership;
  readonly node?: string;
}): ReactNode {
  return (
    <Stack gap={2}>
      {chain.length > 0 && (
        <ol className={styles.chain} aria-label="Owners, top-most last">
          {node && (
            <li>
              <Row>
                <strong>Node</strong>
                <code>{node}</code>
              </Row>
            </li>
          )}
          {chain.map((link, position) => (
            <Link key={position} link={link} />
          ))}
        </ol>
      )}
      {notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
    </Stack>
  );
}
