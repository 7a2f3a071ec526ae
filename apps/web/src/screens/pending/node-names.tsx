import type { NodeNames as Names } from '@taintmap/api';
import { Fragment, useState, type ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import styles from './explanation.module.css';
import { andMore } from './wording.ts';

/** The first few, each a link to its node. The rest open on request. */
export function NodeNames({ nodes, few = 3 }: { readonly nodes: Names; readonly few?: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? nodes.names : nodes.names.slice(0, few);
  const more = andMore(nodes, shown.length);
  return (
    <span className={styles.nodes}>
      {shown.map((name, index) => (
        <Fragment key={name}>
          {index > 0 && ', '}
          <ScreenLink screen="taints" search={{ view: 'nodes', node: name }} className="mono">
            {name}
          </ScreenLink>
        </Fragment>
      ))}
      {isOpen && more}{' '}
      {nodes.names.length > few && (
        <Button variant="ghost" size="small" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : more}
        </Button>
      )}
    </span>
  );
}
